// Says why the page didn't load. This is no module, so it runs even where modules can't be loaded.
// The message starts out in view, so that it also shows if this file is the damaged one.

document.addEventListener("DOMContentLoaded", () => {
  const broken = /** @type {HTMLElement} */ (document.getElementById("broken"));
  broken.hidden = true;
  import("./page.js").catch((error) => {
    broken.querySelector("#cause")?.append(`${error}`);
    broken.hidden = false;
  });
});
