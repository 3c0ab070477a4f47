// The only importer of the toolkit, which is no longer maintained: to replace it, replace this file.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from "@vscode/webview-ui-toolkit";
import { type ComponentChildren, h, type VNode } from "preact";

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

const control = (name: string, properties: object, children?: ComponentChildren): VNode =>
  h(`vscode-${name}`, properties, children);

type Edit = { currentTarget: { value: string; checked: boolean; open: boolean } };

export function Button(properties: {
  children: ComponentChildren;
  onClick(): void;
  primary?: boolean;
  title?: string;
  expanded?: boolean;
  disabled?: boolean;
}): VNode {
  const { children, onClick, primary, title, expanded, disabled } = properties;
  const appearance = primary ? "primary" : "secondary";
  return control("button", { appearance, title, disabled, onClick, "aria-expanded": expanded }, children);
}

export function Select<Value extends string>(properties: {
  label: string;
  value: Value;
  options: [value: Value, text: string][];
  onChange(value: Value): void;
}): VNode {
  const { label, value, options, onChange } = properties;
  const apply = ({ currentTarget }: Edit): unknown =>
    currentTarget.value !== value && onChange(currentTarget.value as Value);
  // As in VS Code's own menus, Tab takes the choice under the cursor and Escape takes none. The toolkit has it reversed.
  const beforeClosing = (event: Edit & { key: string }): void => {
    if (event.key === "Escape") event.currentTarget.value = value;
    if (event.key === "Tab") apply(event);
  };
  return control(
    "dropdown",
    {
      // The toolkit loses track of its value when its options change, so it is then made anew.
      key: JSON.stringify(options),
      "aria-label": label,
      title: label,
      value,
      onChange: apply,
      onKeyDownCapture: beforeClosing,
      // The toolkit does not always tell of a choice that a key makes in the closed menu.
      onKeyUp: (event: Edit) => event.currentTarget.open || apply(event),
    },
    options.map(([each, text]) => control("option", { value: each, defaultSelected: each === value }, text)),
  );
}

export function TextField(properties: {
  label: string;
  placeholder: string;
  value: string;
  onInput(value: string): void;
}): VNode {
  const { label, placeholder, value, onInput } = properties;
  const edited = ({ currentTarget }: Edit): void => onInput(currentTarget.value);
  return control("text-field", { placeholder, value, onInput: edited }, <span class="unseen">{label}</span>);
}

export function Checkbox(properties: {
  label: string;
  title: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): VNode {
  const { label, title, checked, onChange } = properties;
  const edited = ({ currentTarget }: Edit): unknown => currentTarget.checked !== checked && onChange(!checked);
  return control("checkbox", { title, checked, onChange: edited }, label);
}
