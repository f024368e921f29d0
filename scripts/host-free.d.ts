// All that the layers down to `queries/` may use beyond the language itself. Browsers and Node both have it.

declare function structuredClone<T>(value: T): T;
declare function atob(data: string): string;
declare function btoa(data: string): string;
declare function setTimeout(callback: () => void, ms?: number): number;
declare function clearTimeout(id: number | undefined): void;
declare function setInterval(callback: () => void, ms: number): number;
declare function clearInterval(id: number | undefined): void;
declare const console: Record<"warn" | "error", (...data: unknown[]) => void>;
