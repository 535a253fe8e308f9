// Tells the user of a browser that is too old for the pages. It is a plain script in the JavaScript
// of 2015, so that such a browser can run it. docs/develop/pages.md lists the oldest that work.

(() => {
  const needed = ["selector(:has(a))", "(height: 1dvh)", "(overflow: clip)", "(container-type: size)"];
  const styles = "CSS" in window && needed.every((feature) => CSS.supports(feature));
  if (styles && "hasOwn" in Object && "structuredClone" in window) return;
  document.documentElement.setAttribute("data-too-old", "");
  document.addEventListener("DOMContentLoaded", () => {
    const wanted = document.querySelector(`#too-old [lang="${navigator.language.slice(0, 2)}"]`);
    const notice = wanted || document.querySelector("#too-old [lang]");
    if (notice) notice.removeAttribute("hidden");
  });
})();
