// The first thing in every page. If the rest does not arrive, it says so and loads the page again.
// Written in ES5, so that a browser too old for the page still reaches the words that say so.

/* eslint no-var: "off" */
(function () {
  var SLOW_MS = 5000;
  var ATTEMPT_MS = 30000;
  var SLOWEST_RETRY_MS = 8000;
  var retryMs = 1000;
  var notice = document.createElement("p");
  notice.id = "load-failed";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "페이지를 다 받지 못했습니다. 다시 시도하고 있습니다… The page did not load. Trying again…";
  notice.style.cssText =
    "position:fixed;top:0;left:0;right:0;z-index:99;margin:0;padding:1em;" +
    "background:#ffd24d;color:#12203a;font:18px sans-serif";

  function isWhole() {
    return document.getElementById("end-of-page") !== null;
  }

  function check() {
    if (isWhole()) {
      if (notice.parentNode) notice.parentNode.removeChild(notice);
    } else if (!notice.parentNode) {
      document.documentElement.appendChild(notice);
      retrySoon();
    }
  }

  function retrySoon() {
    // The jitter keeps a whole hall from coming back in the same instant.
    setTimeout(retry, retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, SLOWEST_RETRY_MS);
  }

  /** Asks before it reloads: a reload that fails ends on the browser's own error page. */
  function retry() {
    if (isWhole()) return;
    var request = new XMLHttpRequest();
    request.open("GET", location.href);
    // Replaces the half page in the cache, which a reload would otherwise wait on.
    request.setRequestHeader("Cache-Control", "no-cache");
    request.timeout = ATTEMPT_MS;
    request.onloadend = function () {
      if (isWhole()) return;
      // The server answers a slip's address with the page, under the status 404.
      if (request.status === 200 || request.status === 404) location.reload();
      else retrySoon();
    };
    request.send();
  }

  document.addEventListener("readystatechange", check);
  // Chrome has no event for a page that was cut short, and no browser has one for a stall.
  setTimeout(check, SLOW_MS);
})();
