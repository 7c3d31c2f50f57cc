import type { CorridorName } from "../../server/protocol.js";

interface Props {
  corridors: CorridorName[];
  /** The address of a page that holds `<desirepath-corridor>`. */
  page: string;
}

export function CorridorLinks({ corridors, page }: Props) {
  const addressOf = (id: string) => {
    const url = new URL(page, location.href);
    url.searchParams.set("corridor", id);
    return url.href;
  };
  return (
    <ul part="corridors" class="chips">
      {corridors.map(({ id, title }) => (
        <li key={id}>
          <a part="corridor" href={addressOf(id)}>
            {title}
          </a>
        </li>
      ))}
    </ul>
  );
}
