import { X } from "lucide-react";
import { Fragment } from "react";
import { IconButton } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { KEY_HELP } from "./keys.ts";

export function KeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog label="Keyboard shortcuts" light onClose={onClose}>
      <div className="dialog-body">
        <div className="line">
          <h2>Keyboard shortcuts</h2>
          <span className="push">
            <IconButton icon={X} label="Close" onClick={onClose} />
          </span>
        </div>
        <dl className="fields">
          {KEY_HELP.map(([keys, action]) => (
            <Fragment key={action}>
              <dt className="line">
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{action}</dd>
            </Fragment>
          ))}
        </dl>
      </div>
    </Dialog>
  );
}
