// The studio passes on what the commands say. Here their flags and commands become fields and buttons.

/** The field that stands for each flag. */
const FIELDS = {
  days: "How much",
  hours: "How much",
  ahead: "How much",
  start: "Start",
  model: "Writer",
  api_base: "Model server",
  voice: "Voice",
  budget: "Budget",
  jobs: "Calls at a time",
  segments_per_hour: "Segments an hour",
  seed: "Seed",
  key: "Pairing key",
  to: "Sync to",
  pace: "At pace",
};

/** Advice that a page has a better way to follow. */
const ADVICE = [
  [/To go on: skywave generate .*--resume/g, "To go on, press Resume."],
  [/Then go on with: skywave generate --resume\.?/g, "Then try again."],
  [/Make some with: skywave generate --hours \d+/g, "Make some on the Generate page."],
  [/To voice it: skywave generate .*--hours 1/g, "To voice it, open it and press “Voice this hour”."],
  [/To voice them: skywave generate .*--hours \d+/g, "To voice them, press “Voice these days” in Review."],
  [/--start and --ahead cannot be used together\. .*/g, "“Days ahead of now” takes no “Start”. Clear that."],
  [/neither --ahead nor month can fill them later without --redo-from/g, "only a redo can fill them later"],
  [/cannot be filled later without --redo-from/g, "can be filled later only by a redo"],
  [/leave out --budget/g, "clear “Budget”"],
  [/Leave out --start/g, "Clear “Start”"],
  [/press Ctrl-C/g, "press Stop"],
  [/Name one, as in --model .*/g, "Name one as “The show's model”, such as ollama_chat/qwen3:8b."],
  [/List them with: skywave show --list/g, "Choose one on the Shows page."],
  [/Give it with --key or SKYWAVE_KEY\./g, "Type it in “Pairing key”."],
  [/(?:with skywave sync|with) --yes/g, "with “Remove other stations' channels” ticked"],
  [/Put some on its card with: skywave sync/g, "Press Sync to put some on its card."],
  [/run skywave sync with its folder/g, "sync to its folder"],
  [/skywave radio status shows/g, "Connect shows"],
  [/Add some with:? `?skywave lore add.*/g, "Add some under Lore, on the Station page."],
  [/name one under \[writer\] in station\.toml/g, "choose one under Writer, on the Station page"],
  [/For another world, put genre = .*/g, "Choose a genre under Basics, on the Station page."],
  [/Find its title with: skywave lore search WORDS/g, "Find its title under Cast."],
  [/: skywave lore stats proposes one/g, " that the mappings below propose"],
  [/(?: with)?: skywave lore (?:add|stats)(?: --dj \S+)?\.?/g, " under Lore, on the Station page."],
  [/(?: with)?: skywave music (?:add|list)(?: --dj ID| [A-Z]+)?$/gm, " under Music, on the Station page."],
  [/To start afresh, give --dj/g, "To start afresh, press Start"],
  [/To go on, run the same command again/g, "To go on, press Draft again"],
  [/Add --model .*(?= It is needed only now)/g, "Name one as “Writer”."],
  [/ Or name a port with --port\./g, ""],
  [/Give a sentence or two after --text/g, "Type a sentence or two in “What to say”"],
  [/Give a server's address with --api-base/g, "A server's address goes in “Model server”"],
];

/** A whole command, which only a terminal can run; or else one flag. */
const COMMAND_OR_FLAG = /(?:skywave(?: [a-z]+)+ --|--redo-from ).*?(?=\. |$)|--([a-z-]+)/gm;
const BAD_FIELD = /(?<=^|\. )([a-z0-9 ]+): (Field required|(?:Input|String) should)/g;

/** How a fault in one of the owner's files begins. */
const BAD_KEY = /^.+?\.toml(?:, line \d+)?: "([\w.]+)"/;

const labelOf = (control) => control?.labels?.[0]?.querySelector(".caption")?.textContent;

/** `form` is the one that was sent, if any. Its own labels come first. */
export function inPageWords(text, form = null) {
  function named(words) {
    const name = words.replace(/[- ]/g, "_");
    const label = labelOf(form?.elements.namedItem(name)) ?? FIELDS[name];
    return label && `“${label}”`;
  }
  const badField = (_all, name, fault) =>
    `${named(name) ?? name} ${fault === "Field required" ? "is empty. Fill it in" : "should"}`;
  const commandOrFlag = (all, flag) =>
    flag ? (named(flag) ?? all) : all.replace(/^--/, "skywave generate --");

  return ADVICE.reduce((words, [advice, better]) => words.replace(advice, better), text)
    .replace(BAD_KEY, (all, name) => (form?.elements.namedItem(name) && named(name)) || all)
    .replace(COMMAND_OR_FLAG, commandOrFlag)
    .replace(BAD_FIELD, badField);
}
