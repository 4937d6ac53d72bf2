// One entry of the browser's history for each open screen, so that Back closes one at a time.
let wanted = 0;
let current = history.state?.depth ?? 0;
let rewinding = false;
let closeOne = () => {};

// Entries are pushed as screens open, soon after a tap. Chrome's Back skips any that are added later.
function catchUp() {
  if (rewinding) return;
  while (current < wanted) history.pushState({ ...history.state, depth: ++current }, "");
  if (current > wanted) {
    rewinding = true;
    history.go(wanted - current);
  }
}

// Added before Flutter's own listener, which would take these entries for routes.
addEventListener("popstate", (event) => {
  event.stopImmediatePropagation();
  current = event.state?.depth ?? 0;
  if (!rewinding) for (; wanted > current; wanted--) closeOne();
  rewinding = false;
  catchUp();
});

export const backButton = {
  setDepth(depth) {
    wanted = depth;
    catchUp();
  },
  onBack(callback) {
    closeOne = callback;
  },
};
