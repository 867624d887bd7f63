function shout(text: string): string { return text + "!"; }
export = shout;
