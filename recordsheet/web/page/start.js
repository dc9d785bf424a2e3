// Loads the page if the browser can run it. The oldest browsers must be able to read this file, so it keeps to ES3.

// The newest thing that the page uses is an abort's reason, which came with iOS 15.4.
if (window.AbortSignal && "reason" in AbortSignal.prototype) {
  document.head.appendChild(Object.assign(document.createElement("script"), { type: "module", src: document.body.dataset.main }));
} else {
  /** @type {HTMLElement} */ (document.getElementById("joining")).setAttribute("hidden", "");
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
