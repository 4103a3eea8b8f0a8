// Shows HTML from Python, and reports clicks on anything with a data-action.
function render({ model, el }) {
  el.classList.add("pk", "pk-view");
  el.setAttribute("aria-live", "polite");
  // Keys pressed here belong to the widget, not to the notebook's shortcuts.
  el.dataset.lmSuppressShortcuts = "true";

  function draw() {
    const focused = el.contains(document.activeElement) ? document.activeElement.dataset.action : undefined;
    // ipywidgets resets min-height itself, so the style sheet takes it from a variable.
    el.style.setProperty("--pk-height", `${model.get("height")}em`);
    el.innerHTML = model.get("html");
    if (focused === undefined) return;
    const actions = [...el.querySelectorAll('[data-action]:not([aria-disabled="true"])')];
    (actions.find((button) => button.dataset.action === focused) ?? actions[0])?.focus({ preventScroll: true });
  }

  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (target && target.getAttribute("aria-disabled") !== "true") model.send({ action: target.dataset.action });
  });
  model.on("change:html", draw);
  model.on("change:height", draw);
  draw();
}

export default { render };
