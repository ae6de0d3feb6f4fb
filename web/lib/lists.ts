export const keyOf = ({ key }: { key: string }): string => key;
