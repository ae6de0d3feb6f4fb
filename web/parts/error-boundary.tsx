import { Component, type ReactNode } from "react";

interface Props {
  /** When it changes, the children get another try. */
  resetKey: unknown;
  fallback(message: string): ReactNode;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown) {
    return { message: String(error) };
  }

  override componentDidUpdate(previous: Props) {
    if (this.state.message !== null && previous.resetKey !== this.props.resetKey) this.setState({ message: null });
  }

  override render() {
    return this.state.message === null ? this.props.children : this.props.fallback(this.state.message);
  }
}
