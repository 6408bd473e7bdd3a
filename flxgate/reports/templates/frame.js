"use strict";
// What the scripts of every page share. page.py puts this first.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const number = (count) => count.toLocaleString("en");
const counted = (count, plural) => `${number(count)} ${count === 1 ? plural.slice(0, -1) : plural}`;

/** Text as it is searched: in any letter case, and with either kind of slash. */
const plain = (text) => text.toLowerCase().replaceAll("\\", "/");
const wordsIn = (input) => plain(input.value).split(/\s+/).filter(Boolean);

function show(element, isShown) {
  if (element.hidden === isShown) element.hidden = !isShown;
}

/** The keyboard goes on from here, and a screen reader reads it out. */
function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** The link to a place on this page that a click is on, unless the click asks for a new tab or window. */
function clickedLink(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey ? null : event.target.closest("a[href^='#']");
}
