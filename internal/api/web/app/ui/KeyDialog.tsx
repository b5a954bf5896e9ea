import type { VNode } from "preact";
import { apiKey, keyWanted } from "../state/key";
import { Dialog } from "./layout";

export function KeyDialog(): VNode | null {
  if (!keyWanted.value) return null;
  const submit = (form: HTMLFormElement): void => {
    // A header can carry only visible ASCII, and a pasted key often brings more.
    apiKey.value = String(new FormData(form).get("key")).replace(/[^!-~]/g, "");
  };
  return (
    <Dialog title="This service needs an API key" onClose={() => (keyWanted.value = false)}>
      <form method="dialog" class="stack" onSubmit={(event) => submit(event.currentTarget)}>
        <p>{apiKey.value ? "That key was not accepted." : "Ask whoever runs it."} The key is kept until you close this tab.</p>
        <label class="field">
          API key
          <input name="key" type="password" autocomplete="off" required />
        </label>
        <div class="actions">
          <button type="submit" class="primary">
            Use this key
          </button>
        </div>
      </form>
    </Dialog>
  );
}
