/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<NoInfer<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const findAll = (selector, within = document) =>
  Array.from(within.querySelectorAll(selector));

/** For what the page is known to hold. @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) => findAll(selector, within)[0];

/** The nearest element around an event's target. @param {Event} event @param {string} selector */
export const around = (event, selector) =>
  /** @type {HTMLElement | null} */ (
    event.target instanceof Element ? event.target.closest(selector) : null
  );

/** A colour of the current theme, for a canvas. @param {string} name */
export const colour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const SERIES_COLOURS = 8;

/** The name of the colour for the line or scene with this number. @param {number} number */
export const seriesColour = (number) => `series-${number % SERIES_COLOURS}`;

/** @param {string} name of a colour */
export function swatch(name) {
  const element = make('i', { className: 'swatch' });
  element.style.background = `var(--${name})`;
  return element;
}
