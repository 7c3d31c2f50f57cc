export function Logo() {
  return (
    <span class="logo">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" />
        <path d="M6 18c8 0 3-12 12-12" />
      </svg>
      Desirepath
    </span>
  );
}
