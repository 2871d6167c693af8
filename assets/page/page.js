"use strict";
const element = (id) => document.getElementById(id);
const deck = JSON.parse(element("deck").textContent);
const canvas = element("picture");
const pen = canvas.getContext("2d");
// A caption of more characters than this is set smaller.
const LONG = 150;
let part = 0;
let at = 0;
// Counts the pictures asked for, so that an animation can tell that it has been overtaken.
let showing = 0;

const chapter = () => deck.chapters[part];
const runOf = (each) => each.runs[each.places.join()];
const steps = () => runOf(chapter()).steps;

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function load(picture) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.src = `data:image/webp;base64,${picture}`;
  });
}

async function draw(isPlayed) {
  const mine = ++showing;
  const step = steps()[at];
  const whole = (frame, still) => [frame, 0, 0, ...deck.size, deck.stills[still]];
  const move = isPlayed ? deck.moves[step.move] : { frames: 0, patches: [] };
  const before = isPlayed && at > 0 ? [whole(0, steps()[at - 1].still)] : [];
  const patches = [...before, ...move.patches, whole(move.frames, step.still)];
  const start = performance.now();
  canvas.dataset.state = "playing";
  for (const [frame, x, y, width, height, picture] of patches) {
    const image = await load(picture);
    const wait = start + (frame * 1000) / deck.fps - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    if (mine !== showing) return;
    pen.drawImage(image, x, y, width, height);
  }
  canvas.dataset.state = "still";
}

function show(isPlayed) {
  const { text } = steps()[at];
  const lengths = deck.chapters.map((each) => runOf(each).steps.length);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const [number, total] = [sum(lengths.slice(0, part)) + at + 1, sum(lengths)];
  element("caption").replaceChildren(...text.map((piece, n) => (n % 2 ? make("mark", piece) : piece)));
  element("caption").className = text.join("").length > LONG ? "long" : "";
  element("count").textContent = `${number} / ${total}`;
  element("reached").style.width = `${(100 * number) / total}%`;
  element("back").disabled = number === 1;
  element("next").disabled = number === total;
  const log = runOf(chapter()).log.filter(([step]) => step <= at);
  element("log").replaceChildren(...log.map(([step, line]) => make("li", line, { className: step === at ? "new" : "" })));
  element("log-heading").hidden = !log.length;
  [...element("knobs").children].forEach((row, knob) =>
    row.querySelectorAll("button").forEach((button, place) =>
      button.setAttribute("aria-pressed", place === chapter().places[knob])));
  draw(isPlayed);
}

function openChapter(number, atItsEnd = false) {
  part = number;
  at = atItsEnd ? steps().length - 1 : 0;
  const { title, subject, text, knobs } = chapter();
  element("title").textContent = title;
  element("subject").textContent = subject;
  element("about").textContent = text;
  element("chapters").selectedIndex = part;
  element("knobs").replaceChildren(...knobs.map(({ label, values }, knob) => {
    const row = make("div", "", { className: "knob", role: "group", ariaLabel: label });
    const buttons = values.map((value, place) => make("button", value, { onclick: () => turn(knob, place) }));
    row.append(make("span", label), ...buttons);
    return row;
  }));
  show(!atItsEnd);
}

// It stays at the same caption, or at what the other run says in its place.
function turn(knob, place) {
  const { id } = steps()[at];
  chapter().places[knob] = place;
  const same = steps().findIndex((step) => step.id === id);
  at = same < 0 ? Math.min(at, steps().length - 1) : same;
  show(true);
}

function turnOn(knob) {
  const { knobs, places } = chapter();
  if (knob < knobs.length) turn(knob, (places[knob] + 1) % knobs[knob].values.length);
}

function go(way) {
  if (steps()[at + way]) {
    at += way;
    show(way > 0);
  } else if (deck.chapters[part + way]) {
    openChapter(part + way, way < 0);
  }
}

const next = () => go(1);
const back = () => go(-1);
const again = () => show(true);
const KEYS = {
  arrowright: next, pagedown: next, " ": next, arrowleft: back, pageup: back, r: again,
  home: () => openChapter(0),
  end: () => openChapter(deck.chapters.length - 1, true),
  1: () => turnOn(0),
  2: () => turnOn(1),
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.querySelector("main").requestFullscreen()),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isForAControl = event.key === " " && event.target.matches("button, select");
  if (!action || isForAControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// After a click, Space still means "next" and does not press that button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
element("stage").onclick = (event) => (event.clientX < innerWidth / 4 ? back() : next());
element("back").onclick = back;
element("again").onclick = again;
element("next").onclick = next;
element("chapters").append(...deck.chapters.map(({ title }, n) => make("option", `${n + 1}. ${title}`)));
element("chapters").onchange = (event) => openChapter(event.target.selectedIndex);
element("chapters").hidden = deck.chapters.length === 1;
[canvas.width, canvas.height] = deck.size;
document.querySelectorAll("main, section").forEach((each) => (each.hidden = false));
openChapter(0);
