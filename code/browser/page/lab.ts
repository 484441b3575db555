// The lab: after each change of the form, it asks the library again and shows the answers.
import { type Apply, messages, takeaway } from "./answers";
import { find, make, save } from "./dom";
import { Engine } from "./engine";
import { EXAMPLES, FIRST } from "./examples";
import { Fields, type Setup } from "./fields";
import { Plots } from "./plot";
import type { ModelFile, Option, Reply, Request } from "./protocol";
import { type Ensembles, lastCheckpoints, panels, previews } from "./runs";
import { values } from "./values";
import { verdict } from "./verdict";

const MOST_MEGABYTES = 5;
const PAUSE_IN_TYPING = 150; // ms

export class Lab {
  readonly #page = find("#lab");
  readonly #fields = new Fields(this.#page);
  readonly #examples = find<HTMLSelectElement>("#example");
  readonly #plots = new Plots(find("#plots"));
  // Two workers, so that no verdict waits for long runs to be ended.
  readonly #judge = new Engine();
  readonly #learner = new Engine();
  #name = "";
  #model: ModelFile | undefined;
  #work = new AbortController();

  constructor() {
    const picker = find<HTMLInputElement>("#file");
    this.#examples.append(...[...EXAMPLES.keys()].map((name) => new Option(name)));
    this.#examples.onchange = () => this.#openExample(this.#examples.value);
    picker.onchange = async () => {
      await this.#openFile(picker.files?.[0]);
      picker.value = ""; // So that the same file can be chosen again once it is mended.
    };
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (file) event.preventDefault();
      this.#openFile(file);
    };
    this.#page.oninput = ({ target }) => {
      const { name } = target as HTMLInputElement;
      if (name === "compare") this.#fields.seedSecond();
      if (name) this.#refresh();
    };
    find("#save-model").onclick = () => this.#model && save(...this.#model);
    find("#stop").onclick = () => (this.#page.ariaBusy === "true" ? this.#stop() : this.#refresh());

    find("#lab-absent").hidden = true;
    this.#page.hidden = false;
    const query = new URLSearchParams(location.search);
    const name = query.get("model") ?? FIRST;
    if (query.has("model")) this.#fields.query = query;
    if (!query.has("model")) this.#openExample(name);
    else if (query.has("own"))
      this.#open(name, undefined, `This setup is for ${name}. Open that file.`);
    else this.#open(name, EXAMPLES.get(name)?.text, `There is no example ${name}.`, true);
  }

  #openExample(name: string): void {
    const example = EXAMPLES.get(name);
    this.#fields.query = new URLSearchParams(example?.setup);
    this.#open(name, example?.text, "", true);
  }

  async #openFile(file: File | undefined): Promise<void> {
    if (!file) return;
    // The states that an example names mean nothing in another model.
    if (this.#examples.value) this.#fields.forgetStates();
    if (file.size > MOST_MEGABYTES * 1e6) {
      const fault = `is larger than ${MOST_MEGABYTES} MB, the most that the lab reads. Use the command.`;
      this.#open(file.name, undefined, `${file.name} ${fault}`);
      return;
    }
    const bytes = await file.arrayBuffer().then(
      (all) => new Uint8Array(all),
      () => undefined,
    );
    this.#open(file.name, bytes, `${file.name} cannot be read.`);
  }

  /** Without the content, the `fault` is shown in place of any answer. */
  #open(name: string, content: ModelFile[1] | undefined, fault: string, example = false): void {
    this.#name = name;
    this.#model = content === undefined ? undefined : [name, content];
    this.#examples.value = example && this.#model ? name : "";
    find("#model-name").textContent = this.#model ? name : "";
    find("#model-fault").textContent = this.#model ? "" : fault;
    find("#save-model").hidden = !this.#model;
    this.#refresh();
  }

  #apply(setup: Setup): Apply {
    return (changes) => {
      this.#fields.apply(changes, setup);
      this.#refresh();
    };
  }

  #request(subcommand: string, setup: Setup, ...more: Option[]): Request {
    const options = this.#fields.options(subcommand, setup);
    // The command would take a name that begins with a dash for an option.
    const path = this.#name.replace(/^-/, "./-");
    return {
      subcommand,
      options: [["MODEL", path], ...options, ["--json", ""], ...more],
      files: this.#model ? [this.#model] : [],
    };
  }

  #setBusy(busy: boolean, status: string): void {
    this.#page.ariaBusy = `${busy}`;
    find("#stop").textContent = busy ? "Stop" : "Run again";
    find("#progress").hidden = !busy;
    find("#state").textContent = status;
  }

  #stop(): void {
    this.#work.abort();
    // What has not been answered again belongs to an earlier setup.
    for (const stale of this.#page.querySelectorAll(".qp-stale")) stale.replaceChildren();
    if (find("#plots").matches(".qp-stale")) this.#plots.show([]);
    this.#setBusy(false, "Stopped.");
  }

  async #refresh(): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#fields.settle();
    for (const part of this.#page.querySelectorAll("[data-answer]")) part.classList.add("qp-stale");
    if (this.#model) this.#setBusy(true, "");
    else this.#stop();

    await new Promise((resume) => setTimeout(resume, PAUSE_IN_TYPING));
    this.#writeAddress();
    try {
      await Promise.all([this.#audit(signal), this.#learn(signal)]);
      this.#setBusy(false, "Finished.");
    } catch (fault) {
      if (!signal.aborted) throw fault;
    }
  }

  #writeAddress(): void {
    const own = this.#examples.value ? [] : [["own", ""]];
    const query = `?${new URLSearchParams([["model", this.#name], ...own, ...this.#fields.query])}`;
    if (query !== location.search) history.replaceState(null, "", query);
  }

  #fresh(selector: string): HTMLElement {
    const part = find(selector);
    part.classList.remove("qp-stale");
    return part;
  }

  async #audit(signal: AbortSignal): Promise<void> {
    for (const setup of this.#fields.setups) {
      const reply = await this.#judge.ask(this.#request("audit", setup), signal);
      const { head, body, fold } = verdict(reply, this.#apply(setup));
      this.#fresh(`#setup-${setup} .qp-conclusion`).replaceChildren(...head);
      this.#fresh(`#setup-${setup} .qp-unmet`).replaceChildren(...body);
      this.#fresh(`#setup-${setup} .qp-met`).replaceChildren(...fold);
    }
    const reply = await this.#judge.ask(this.#request("solve", "A"), signal);
    this.#fresh("#values").replaceChildren(...values(reply, this.#apply("A")));
  }

  async #learn(signal: AbortSignal): Promise<void> {
    const bar = find<HTMLProgressElement>("#progress");
    const replies = new Map<Setup, Reply>();
    for (const length of [...previews(this.#fields.text("updates")), undefined]) {
      for (const setup of this.#fields.setups) {
        if (replies.get(setup)?.error) continue;
        const request = this.#request("learn", setup, ["--csv", "learn.csv"]);
        if (length) {
          request.options = request.options.filter(([name]) => name !== "--updates");
          request.options.splice(1, 0, ["--updates", `${length}`]);
        }
        const progress = (done: number) => bar.setAttribute("value", `${done}`);
        replies.set(setup, await this.#learner.ask(request, signal, progress));
      }
      // Only now, so that the setups on show stand at the same count if the user stops.
      this.#showRuns([...replies]);
    }
  }

  #showRuns(replies: [Setup, Reply][]): void {
    const ensembles: Ensembles = replies.flatMap(
      ([setup, { output }]): Ensembles => (output ? [[setup, JSON.parse(output)]] : []),
    );
    this.#fresh("#plots");
    this.#plots.show(panels(ensembles));
    this.#fresh("#runs").replaceChildren(
      ...(ensembles.length > 0 ? [lastCheckpoints(ensembles)] : []),
      ...replies.flatMap(([setup, reply]) => [
        make("h3", {}, `Runs of setup ${setup}`),
        ...messages(reply, this.#apply(setup)),
        takeaway(reply, "learn.json"),
      ]),
    );
  }
}
