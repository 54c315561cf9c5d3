import { render } from "preact";
import { App } from "./App";
import { start } from "./python/client";
import { catchUp, isAtRisk, resumeOwn } from "./state/keeping";
import { moveOldCampaigns } from "./state/migration";
import { working } from "./state/work";

const draw = () => render(<App />, document.getElementById("app") as HTMLElement);
const isIdle = () => !working.value && !document.querySelector("dialog[open]");

addEventListener("beforeunload", (event) => isAtRisk.value && event.preventDefault());
addEventListener("focus", () => catchUp(isIdle));
start();
moveOldCampaigns().then(resumeOwn).then(draw);
