import type { VNode } from 'preact';

const PATHS = {
  upload: 'M12 15V4M7 9l5-5 5 5M4 15v4a1 1 0 001 1h14a1 1 0 001-1v-4',
  download: 'M12 4v11M7 10l5 5 5-5M4 15v4a1 1 0 001 1h14a1 1 0 001-1v-4',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7',
  folder: 'M3 5h6l2 3h10v11H3z',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  close: 'M6 6l12 12M18 6L6 18',
  sun: 'M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5',
  moon: 'M20 14A8.5 8.5 0 0110 4a8.5 8.5 0 1010 10',
  sliders: 'M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6',
  warning: 'M12 4L2.5 20h19zM12 10v5M12 17.5v.1',
  left: 'M15 5l-7 7 7 7',
  right: 'M9 5l7 7-7 7',
  undo: 'M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-4',
  check: 'M5 12l5 5L20 7',
  lock: 'M6 11h12v9H6zM9 11V8a3 3 0 016 0v3',
  minus: 'M5 12h14',
  plus: 'M12 5v14M5 12h14',
  join: 'M12 3v7M12 14v7M8 7l4 3 4-3M8 17l4-3 4 3',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(event: MouseEvent): void;
}

export function IconButton({ icon, label, disabled, onClick }: IconButtonProps): VNode {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
