// Small helpers for the document.

/** The element, which the page's own markup is known to have. */
export function one<Kind extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): Kind {
  const element = root.querySelector<Kind>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export const all = <Kind extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document) => [
  ...root.querySelectorAll<Kind>(selector),
];

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  element.addEventListener("click", onClick);
  return element;
}

/** Only for what the commands have written as HTML or SVG: they escape the user's text. */
export const parsed = (markup: string) => new DOMParser().parseFromString(markup, "text/html").body;

/** Shows the text, or hides the element if there is none. */
export function say(element: HTMLElement, text: string) {
  element.textContent = text;
  element.hidden = text === "";
}

/** Gives a function that runs `action` once its calls have paused. */
export function afterPause(milliseconds: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, milliseconds);
  };
}
