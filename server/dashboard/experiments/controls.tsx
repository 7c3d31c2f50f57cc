import { useState } from "preact/hooks";
import { NO_BOX } from "../../core/experiment.js";
import { Form, Select } from "../components/form.js";
import { Card } from "../components/layout.js";
import { useStatus } from "../frame/status.js";
import { armName } from "./words.js";

/** The owner's way to change what readers get. */
export interface Controls {
  busy: boolean;
  send(action: "start" | "stop" | "promote" | "serve", body: object): void;
}

function useArms(): [value: string, text: string][] {
  return [...useStatus().algorithms, NO_BOX].map((algorithm) => [algorithm, armName(algorithm)]);
}

export function StartForm({ served, controls }: { served: string; controls: Controls }) {
  const options = useArms();
  // Whether the box brings any reading at all is the first thing to find out.
  const [control, setControl] = useState(served === "auto" ? NO_BOX : served);
  const [challenger, setChallenger] = useState("auto");
  return (
    <Card
      title="Start an experiment"
      note="Half of the readers get each. One who has agreed to be remembered stays in their half; for the others, each page view is drawn anew."
    >
      <Form onSubmit={() => controls.send("start", { control, challenger })}>
        <div class="arms">
          <Select
            label="Challenger"
            hint="What you hope is better."
            value={challenger}
            onChange={setChallenger}
            options={options}
          />
          <Select label="Control" hint="What it has to beat." value={control} onChange={setControl} options={options} />
        </div>
        <div class="actions">
          <button type="submit" class="primary" disabled={controls.busy}>
            Start
          </button>
          {control === challenger && <span class="muted">With the same on both sides, no winner should appear.</span>}
        </div>
      </Form>
    </Card>
  );
}

export function ServeForm({ served, controls }: { served: string; controls: Controls }) {
  const [algorithm, setAlgorithm] = useState(served);
  return (
    <Card title="Without an experiment" note="Undo a promotion, or choose for all readers yourself.">
      <Form onSubmit={() => controls.send("serve", { algorithm })}>
        <Select
          label="All readers get"
          hint="From the next page view on."
          value={algorithm}
          onChange={setAlgorithm}
          options={useArms()}
        />
        <div class="actions">
          <button type="submit" disabled={controls.busy || algorithm === served}>
            Change
          </button>
        </div>
      </Form>
    </Card>
  );
}
