// What the browser remembers for the page. It may refuse, and other sites may share the origin.

const prefix = `upcard:${location.pathname.replace(/index\.html$/, "")}`;

function memory(storage) {
  const attempt = (act) => {
    try {
      return act(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((kept) => kept.getItem(prefix + key)),
    set: (key, value) => attempt((kept) => kept.setItem(prefix + key, value)),
  };
}

export const thisTab = memory("sessionStorage");
export const thisDevice = memory("localStorage");
