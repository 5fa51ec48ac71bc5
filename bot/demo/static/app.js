// Added to the end of simcord's app.js, whose names it uses. patches.toml calls into it.

const channelPicker = $("channel-picker");
const gmsTable = $("gms-table");

function savedPlace() {
  return JSON.parse(sessionStorage.getItem(hash) ?? "{}");
}

// The bot's clock, which a test may have set ahead of the real one.
window.tableTime = () => {
  const { profile, publication } = state.snapshot ?? {};
  const ahead = Date.parse(profile?.presentationTime) - Date.parse(publication?.publishedAt);
  return Date.now() + (ahead || 0);
};

function trouble({ receipt, transport, externalNotice }) {
  if (state.closed || transport.uncertainRequestId || transport.state === "error") {
    return "The table can't be reached. Reload this page, or open the table again.";
  }
  const failed = receipt?.rejected || ["failed", "timeout"].includes(receipt?.settlement);
  return externalNotice ?? (failed ? "That didn't go through. Try it again." : "");
}

async function idle() {
  while (state.pendingAction || commandPicker.status().catalog.state === "loading") {
    await nextFrames();
  }
}

// Puts a command that was written out, with any options, into the composer.
async function compose(written) {
  await idle();
  const words = `${written.trim().slice(1).replace(/\s+/g, " ")} `;
  const entry = commandPicker.entries()?.find(
    (each) => words.toLowerCase().startsWith(`${each.invocation} `));
  if (!entry) return false;
  state.externalNotice = null;
  commandPicker.select(entry);
  const names = entry.options.map((option) => option.name).join("|");
  const [unnamed, ...named] = words.slice(entry.invocation.length).split(RegExp(` (${names}):`));
  const parts = [entry.options[0]?.name, unnamed, ...named];
  for (const option of entry.options) {
    const place = parts.findLastIndex((part, index) => index % 2 === 0 && part === option.name);
    const typed = place < 0 ? "" : parts[place + 1].trim();
    if (!typed) continue;
    const choices = option.type === "boolean"
      ? [{ name: "True", value: true }, { name: "False", value: false }] : option.choices;
    const choice = choices.find(({ name, value }) =>
      [name, value].some((each) => String(each).toLowerCase() === typed.toLowerCase()));
    if (!option.required) commandPicker.drafts.add(option.name);
    commandPicker.drafts.value(option.name, { raw: choice?.value ?? typed, label: choice?.name });
  }
  commandPicker.drafts.focus(commandPicker.status().draft.missingRequired[0] ?? null);
  commandPicker.renderCompose({ focus: true });
  return true;
}

document.addEventListener("submit", async (event) => {
  const written = ui.composer.value.trim().replace(/^`|`$/g, "");
  if (event.target !== ui.composerForm || !ui.composer.isConnected || written[0] !== "/") return;
  event.preventDefault();
  event.stopPropagation();
  if (await compose(written)) commandPicker.validateAndRun();
  else state.externalNotice = "There is no such command here. Type / for the list.";
  updateActionStatus();
}, true);

ui.messageList.addEventListener("click", async ({ target }) => {
  if (!target.matches(".command-mention")) return;
  // A mention can't hold options, so they follow it as code.
  const next = target.nextSibling?.textContent === " " && target.nextElementSibling;
  const options = next?.matches?.("code") && /^\w+:/.test(next.textContent) ? next.textContent : "";
  if (await compose(`${target.textContent} ${options}`)) return;
  // Only a group was named, so list what is in it.
  commandPicker.exit();
  ui.composer.value = target.textContent;
  ui.composer.dispatchEvent(new Event("input"));
  ui.composer.focus();
});

channelPicker.addEventListener("change", () => {
  dispatch("viewer", { viewer_id: savedPlace().viewer_id, target_id: channelPicker.value });
});

// From the game with no GM, which is first, to the same game with one, which is next.
gmsTable.addEventListener("click", () => {
  channelPicker.selectedIndex = 1;
  channelPicker.dispatchEvent(new Event("change"));
});

let newest;
new MutationObserver(() => {
  if (ui.app.ariaBusy === "true" || !state.snapshot) return;
  const { channels, channelId, viewerId } = state.snapshot;
  if (!channelPicker.length) channelPicker.append(...channels.map((each) => new Option(...each)));
  channelPicker.value = channelId;
  gmsTable.hidden = channelPicker.selectedIndex !== 0 || channelPicker.length < 2;
  sessionStorage.setItem(hash, JSON.stringify({ viewer_id: viewerId, target_id: channelId }));

  // Follow the newest message. Otherwise answers can land below the fold, unseen.
  if (!ui.historyNewer.hidden || ui.messageList.lastElementChild === newest) return;
  newest = ui.messageList.lastElementChild;
  ui.timeline.scrollTop = ui.timeline.scrollHeight;
  ui.timeline.dispatchEvent(new Event("scroll")); // at once, or the page would scroll back
}).observe(ui.app, { attributeFilter: ["aria-busy"] });
