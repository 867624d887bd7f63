export function z(h:any){ h.update(1); }
