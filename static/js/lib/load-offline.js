// Takes the place of load.js in an offline file, which has its styles and modules inside it.

/** @param {string} _name */
export const stylesheet = (_name) => Promise.resolve();

/** @template Part @param {Promise<Part>} loading @returns {Promise<Part>} */
export const needed = (loading) => loading;
