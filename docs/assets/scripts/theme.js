// Starts the theme's script. It restyles the whole page several times and builds a search index,
// which would stall a phone, so a narrow screen gets it only once one of its controls is used.

const CONTROLS = ".md-toggle, .md-option, .tabbed-set > input";
const sidebars = matchMedia("(min-width: 60em)");
const changed = new Set();
let script, running;

function start() {
  if (script) return;
  script = document.createElement("script");
  script.src = document.getElementById("theme-script").content.querySelector("script").getAttribute("src");
  script.onerror = () => {
    script.remove();
    script = null;
  };
  const { hash } = location;
  script.onload = () => {
    if (location.hash === hash) holdOpen();
    // The theme waits for this event, and then mounts its tabs in a task of their own.
    document.dispatchEvent(new Event("DOMContentLoaded"));
    setTimeout(replay);
  };
  document.body.append(script);
}

// The theme takes an anchor in the address for a link just followed, and 125 ms after it starts
// it clicks the menu and the search shut.
function holdOpen() {
  const hold = (event) => !event.isTrusted && event.target.matches(".md-toggle:not(:checked)") && event.preventDefault();
  document.addEventListener("click", hold);
  setTimeout(() => document.removeEventListener("click", hold), 130);
}

// Tell the theme of the choices that were made before it was listening.
function replay() {
  running = true;
  for (const input of changed) if (input.checked) input.dispatchEvent(new Event("change"));
}

document.addEventListener("change", ({ target }) => {
  if (running || !target.matches(CONTROLS)) return;
  // A phone raises its keyboard only for a focus that comes straight from a tap.
  if (target.id === "__search" && target.checked) document.forms.search?.query.focus();
  changed.add(target);
  start();
});
document.addEventListener("keydown", ({ target }) => target.closest("article form, article textarea") || start());
sidebars.addEventListener("change", start);
if (sidebars.matches || new URLSearchParams(location.search).has("q")) start();
