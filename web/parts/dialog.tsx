import { type ReactNode, useLayoutEffect, useRef } from "react";
import "./dialog.css";

interface Props {
  label: string;
  /** A click outside closes it. Not for a form, whose text would be lost. */
  light?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. Focus returns to where it was. */
export function Dialog({ label, light = false, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first-focus]")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="dialog"
      aria-label={label}
      onCancel={onClose}
      onPointerDown={({ target }) => light && target === dialog.current && onClose()}
    >
      {children}
    </dialog>
  );
}
