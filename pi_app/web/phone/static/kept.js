// What a phone remembers between visits. Where storage is forbidden, it lasts as long as the page.

const spare = new Map();

export const kept = {
  get(name) {
    try {
      return localStorage.getItem(`parlour.${name}`) ?? spare.get(name);
    } catch {
      return spare.get(name);
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`parlour.${name}`, value);
    } catch {
      spare.set(name, value);
    }
  },
};
