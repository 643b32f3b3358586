import type { Layer } from '../../panels/motion/picture';
import { positionAt } from '../../panels/motion/projection';
import { indexOfId } from '../../playback/track';
import type { Editor } from './editor';
import { plus } from './vectors';

/** A moon that goes round the way its planet does lasts out to about this share of the Hill radius. */
const LASTING_SHARE = 0.4;
/** The close-up's radius, over that limit. */
const MARGIN = 1.25;
const RING_CORNERS = 96;

export interface MoonZone {
  planet: number;
  radius: number;
}

/** The selected planet, or the planet of the selected moon, or else the second heaviest body. */
async function choosePlanet(editor: Editor): Promise<number | undefined> {
  const { selected } = editor.context.figure;
  const report = selected === undefined ? null : await editor.inspect(selected);
  if (report?.orbit) {
    const primary = await editor.inspect(report.orbit.around);
    return primary?.orbit && report.keplerPeriod > 0 ? primary.id : report.id;
  }
  const { ids, masses } = editor.moment.roster;
  return ids[[...ids.keys()].sort((a, b) => masses[b] - masses[a])[1]];
}

export async function findMoonZone(editor: Editor): Promise<MoonZone | undefined> {
  const planet = await choosePlanet(editor);
  if (planet === undefined) return undefined;
  const { radius } = await editor.ask('hill-sphere', { id: planet });
  return radius ? { planet, radius: LASTING_SHARE * radius } : undefined;
}

/** A moon's whole orbit is a few pixels wide beside its planet's, so moons are placed in close-up. */
export class MoonView {
  zone?: MoonZone;

  constructor(private readonly editor: Editor) {
    const { figure, signal } = editor.context;
    signal.addEventListener('abort', () => figure.setCloseUp(undefined));
  }

  async update(): Promise<void> {
    const { figure, shows, redraw, signal } = this.editor.context;
    const before = this.zone;
    const zone = this.editor.kind === 'moon' ? await findMoonZone(this.editor) : undefined;
    if (signal.aborted) return;
    this.zone = zone;
    if (!zone) figure.setCloseUp(undefined);
    else if (zone.planet !== before?.planet && shows('camera'))
      figure.setCloseUp({ follow: zone.planet, radius: MARGIN * zone.radius });
    redraw();
  }

  paint(pen: CanvasRenderingContext2D, { moment, projection }: Layer): void {
    const index = this.zone ? indexOfId(moment.roster, this.zone.planet) : -1;
    if (!this.zone || index < 0) return;
    const center = positionAt(moment, index);
    pen.beginPath();
    for (let corner = 0; corner < RING_CORNERS; corner++) {
      const angle = (2 * Math.PI * corner) / RING_CORNERS;
      const [x, y] = projection.point(
        plus(center, [Math.cos(angle), Math.sin(angle)], this.zone.radius),
      );
      pen.lineTo(x, y);
    }
    pen.closePath();
    pen.globalAlpha = 0.06;
    pen.fill();
    pen.globalAlpha = 0.4;
    pen.stroke();
    pen.globalAlpha = 1;
  }
}
