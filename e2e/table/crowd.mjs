/** A seeded campaign with a crowded D&D map, at one token to sixteen cells. */

/** The token `mover` stands at (1, 1). Along the top, walls are stubs that leave room to walk. */
export function crowdedCampaign(tokenCount, wallCount) {
  const side = Math.ceil(Math.sqrt(tokenCount * 16));
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const taken = new Set(["1,1"]);
  const tokens = [{ id: "mover", name: "Mover", x: 1, y: 1, side: "party", sheet: { speed: 60 } }];
  while (tokens.length < tokenCount) {
    const [x, y, n] = [below(side - 1), 2 + below(side - 2), tokens.length];
    // In hostile pairs, so that there is someone to flank.
    const places = [x, x + 1].map((column) => `${column},${y}`);
    if (places.some((place) => taken.has(place))) continue;
    for (const place of places) taken.add(place);
    tokens.push({ id: `t${n}`, name: `Hero ${n}`, x, y, side: "party", sheet: {} });
    tokens.push({ id: `t${n + 1}`, name: `Orc ${n}`, x: x + 1, y, side: "foes", sheet: {} });
  }
  const walls = Array.from({ length: wallCount }, () => {
    const [x, y] = [below(side - 1), below(side - 1)];
    const length = y < 8 ? 0.2 : 1;
    return { from: [x, y], to: below(2) ? [x + length, y] : [x, y + length] };
  });
  const map = { size: [side, side], tokens: tokens.slice(0, tokenCount), walls };
  const encounter = { id: "crowd", name: "Crowd", game: "dnd5e", ...map };
  return { format: 1, current: "crowd", encounters: [encounter] };
}
