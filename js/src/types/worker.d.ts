// The script of a `Thinker`'s worker. Start it as a module worker; it exports nothing.
export {};
