import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

/** The script and the styles are in the page, as a webview takes long to fetch a file. */
export async function panelPage(extensionFolder: string): Promise<string> {
  const [styles, script] = await Promise.all(
    ["media/panel.css", "dist/webview.js"].map((path) => readFile(join(extensionFolder, path), "utf8")),
  );
  const nonce = randomUUID();
  const policy = `default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  // The toolkit puts "csp-nonce" on the styles that it adds, and "sourceURL" names the script in stack traces.
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <title>Many Arms</title>
    <style nonce="${nonce}">${styles}</style>
  </head>
  <body><script nonce="${nonce}">${script}\n//# sourceURL=manyarms.panel.js\n</script></body>
</html>`;
}
