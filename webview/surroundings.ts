// Hooks that follow the editor's theme and the panel's size.
import { useLayoutEffect, useState } from "preact/hooks";
import { type Theme, themes } from "../src/report/drawing/theme";

/** A canvas cannot read CSS variables, so they are resolved here, and again whenever the editor changes them. */
export function useTheme(): Theme {
  const [theme, setTheme] = useState(currentTheme);
  useLayoutEffect(() => {
    const observer = new MutationObserver(() => setTheme(currentTheme()));
    observer.observe(document.documentElement, { attributeFilter: ["style"] });
    observer.observe(document.body, { attributeFilter: ["class"] });
    return () => observer.disconnect();
  }, []);
  return theme;
}

function currentTheme(): Theme {
  const { classList } = document.body;
  const light = classList.contains("vscode-light") || classList.contains("vscode-high-contrast-light");
  const { color, fontFamily, fontSize } = getComputedStyle(document.body);
  return {
    palette: themes[light ? "light" : "dark"].palette,
    ink: color,
    grid: light ? "#0000001c" : "#ffffff24",
    fontFamily,
    fontSize: parseFloat(fontSize) - 1,
  };
}

export interface Room {
  width: number;
  height: number;
}

/** The width inside the panel's margins and scroll bar, and the height of its window. */
export function useRoom(): Room {
  const [room, setRoom] = useState(currentRoom);
  useLayoutEffect(() => {
    const measure = (): void => setRoom(currentRoom());
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return room;
}

function currentRoom(): Room {
  return { width: parseFloat(getComputedStyle(document.body).width), height: innerHeight };
}
