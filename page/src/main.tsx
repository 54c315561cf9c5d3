import { render } from "preact";
import { App } from "./App";
import { start } from "./python/client";
import { isDownloaded, keeping, resumeLatest } from "./state/campaign";
import { moveOldCampaigns } from "./state/migration";

const draw = () => render(<App />, document.getElementById("app") as HTMLElement);

addEventListener("beforeunload", (event) => {
  if (keeping.value !== "kept" && !isDownloaded.value) event.preventDefault();
});
start();
moveOldCampaigns().then(resumeLatest).then(draw);
