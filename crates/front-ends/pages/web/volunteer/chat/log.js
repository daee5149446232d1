// The open room's messages. It follows the newest, unless the reader has scrolled up.

import { h, setText } from "../../shared/lib/dom.js";
import { messageItem } from "./message.js";
import { keyedList } from "./parts.js";

/** @import { History, Message } from "./history.js" */

/** The page may be open for weeks. */
const MOST_KEPT = 300;

/** Within this many pixels of the end counts as being there. */
const SLACK = 24;

/**
 * @param {import("./feed.js").Feed} feed
 * @param {import("./parts.js").Attempt} attempt
 */
export function messageLog(feed, attempt) {
  const list = h("ol");
  const showItems = keyedList(list, (/** @type {Message} */ item) => messageItem(feed, item, attempt));
  const earlier = h("button", { onclick: () => attempt(feed.loadPage()) }, "Earlier messages");
  const blank = h("p", { className: "muted blank" });
  const scroller = h("div", { className: "log", role: "log", tabIndex: 0 }, earlier, blank, list);
  scroller.ariaLabel = "Messages";
  const newer = h("button", { className: "primary newer", hidden: true, onclick: toEnd }, "New messages");
  const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < SLACK;
  scroller.onscroll = () => (newer.hidden ||= isAtEnd());

  function toEnd() {
    scroller.scrollTop = scroller.scrollHeight;
    newer.hidden = true;
  }

  /** @type {History | undefined} */
  let shown;
  let [oldest, newest] = [0, 0];

  function show() {
    const { history } = feed;
    const isPaging = history === shown && history.messages[0]?.id < oldest;
    const follows = history !== shown || (isAtEnd() && !isPaging);
    // Safari has no scroll anchoring, and no browser has it at the very top.
    const anchors = [...list.querySelectorAll("li")]
      .filter((item) => !follows && item.offsetTop + item.offsetHeight > scroller.scrollTop)
      .map((item) => ({ item, offset: item.offsetTop - scroller.scrollTop }));
    if (follows) history.trim(MOST_KEPT);

    const messages = history.isLoaded ? history.messages : [];
    showItems(messages);
    if (history.floor === undefined && document.activeElement === earlier)
      scroller.focus({ preventScroll: true });
    earlier.hidden = history.floor === undefined;
    blank.hidden = messages.length > 0;
    setText(blank, history.isLoaded ? "Nothing has been said here yet." : "Loading…");

    const anchor = anchors.find(({ item }) => item.isConnected);
    const last = messages.at(-1)?.id ?? 0;
    if (!anchor) toEnd();
    else if (anchor.item.offsetTop - scroller.scrollTop !== anchor.offset) {
      scroller.scrollTop = anchor.item.offsetTop - anchor.offset;
    }
    if (last > newest && !isAtEnd()) newer.hidden = false;
    [shown, oldest, newest] = [history, messages[0]?.id ?? 0, last];
  }
  return { element: h("div", { className: "log-frame" }, scroller, newer), show, toEnd };
}
