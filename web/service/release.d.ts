// `packaging/offline.py` writes this into the site. Each file's name leads to the digests that it may have.

declare const RELEASE: { id: string; files: Record<string, string> };
