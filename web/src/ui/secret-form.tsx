import type { TargetedSubmitEvent, VNode } from 'preact';

interface SecretFormProps {
  label: string;
  action: string;
  pattern?: string;
  onSubmit(secret: string): void;
}

export function SecretForm({ label, action, pattern, onSubmit }: SecretFormProps): VNode {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    onSubmit(`${new FormData(event.currentTarget).get('secret')}`);
    event.currentTarget.reset();
  };
  return (
    <form class="row" onSubmit={submit}>
      <label class="row">
        {label}
        <input type="password" name="secret" autocomplete="off" pattern={pattern} required />
      </label>
      <button type="submit" class="primary">
        {action}
      </button>
    </form>
  );
}
