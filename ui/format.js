const SIZES = ['B', 'KB', 'MB', 'GB', 'TB'];

/**
 * A number and its unit, as sm_metric_format() writes them.
 * @param {string} unit @param {number} value @returns {[string, string]}
 */
export function amountParts(unit, value) {
  if (Number.isNaN(value)) return ['–', ''];
  for (const [index, size] of SIZES.slice(0, -1).entries()) {
    if (unit === size && Math.abs(value) >= 1024) [unit, value] = [SIZES[index + 1], value / 1024];
  }
  const size = Math.abs(value);
  const whole = (size >= 100 && unit !== 'fps') || (Number.isInteger(size) && (!unit || !size));
  const decimals = whole ? 0 : size >= 1 ? 1 : size >= 0.1 ? 2 : 3;
  return [value.toFixed(decimals), unit && unit !== '%' ? ` ${unit}` : unit];
}

/** @param {string} unit @param {number} value */
export const amount = (unit, value) => amountParts(unit, value).join('');

/** Shorter, for an axis. @param {string} unit @param {number} value */
export function tick(unit, value) {
  const [number, suffix] = amountParts(unit, value);
  return value ? `${Number(number)}${isSize(unit) || unit === '%' ? suffix : ''}` : '0';
}

/** @param {string} unit */
export const isSize = (unit) => SIZES.includes(unit);

/** "1:23", "2:01:23.45" @param {number} seconds */
export function clock(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = Math.floor(rounded / 60);
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, '0');
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${rest}`;
}

/** Reads "83", "1:23" or "2:01:23"; NaN for anything else. @param {string} text */
export function parseClock(text) {
  const parts = text.trim().replace(/s$/, '').split(/[:：]/);
  return parts.reduce((total, part) => total * 60 + (part ? Number(part) : NaN), 0);
}
