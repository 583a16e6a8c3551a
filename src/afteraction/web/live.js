// An assault in progress: the viewer for everyone, and the controls for whoever holds a seat.

import { api, assaultPath, homeLink, switchLanguage } from "./api.js";
import { button, fragment, h, put } from "./dom.js";
import { Feed } from "./feed.js";
import { keepingFocus } from "./fields.js";
import { Odds, RUNS } from "./odds.js";
import { Player } from "./player.js";
import { sharing } from "./sharing.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

export async function open({ kind, name, token }) {
  const alert = h("p", { class: "alert first", role: "alert" });
  const decision = h("section", { class: "card stack decision" });
  const share = h("div", { class: "stack" });
  const links = h("details", { class: "card" }, h("summary", {}, t("Links and files")), share);
  const odds = new Odds();
  const oddsCard = h("details", { class: "card" }, h("summary", {}, t("Odds")), odds.element);
  const viewer = new Viewer(switchLanguage, {
    home: homeLink(),
    before: [alert, decision, oddsCard, token && links],
    after: [!token && links],
  });
  put(document.body, viewer.element);
  put(decision, kind === "tables" && h("p", { class: "task" }, t("Waiting for an assault at table {name}.", { name })));

  const badLink = h("p", { class: "alert" });
  const whose = () =>
    api(`${assaultPath(name)}/seat`, { token }).catch((problem) => void put(badLink, problem.message));
  const seat = token && kind === "assaults" ? (await whose())?.seat : null;
  let wanted = fragment("seq") ? Number(fragment("seq")) : undefined;
  let shared = null;

  function changed() {
    if (shared !== feed.id) put(share, sharing(shared = feed.id, feed.reel.film, seat));
    player?.reset();
    viewer.load(feed.reel, wanted);
    wanted = undefined;
  }

  const trouble = (problem) => put(alert, problem && (problem.message ?? t("The connection is lost. Reconnecting…")));
  const feed = new Feed(kind, name, changed, trouble);
  const player = seat && new Player({ feed, viewer, seat, token, panel: decision });

  viewer.onshow = () => {
    const { state } = feed.now;
    const seq = viewer.latest ? state.seq : viewer.frame.batch;
    const path = `${assaultPath(feed.id)}/odds?seq=${seq}&runs=${RUNS}`;
    odds.about(path, () => api(path));
    if (viewer.latest) viewer.light(state.phase);
    if (!viewer.latest) {
      Object.assign(viewer, { extra: new Map(), room: 0 });
      put(viewer.board.over);
      const back = button(t("Back to live"), () => viewer.goTo(Infinity), { class: "main" });
      keepingFocus(decision, () => put(decision, h("h2", {}, t("Looking back")), back), () => back);
    } else if (player) {
      player.render();
    } else {
      put(
        decision,
        h("h2", {}, t("Watching live")),
        badLink,
        h("p", { class: "task" }, state.pending?.task ?? state.standing),
      );
    }
  };
}
