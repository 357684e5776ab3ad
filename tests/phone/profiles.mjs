// What each generation of Android has: its properties and its shell tools. The stand-ins in
// guest/ choose their formats by the API level.

export const MODEL = 'Test phone (simulated)';

const DEFAULTS = {
  abis: 'both',
  binder: true,
  layers: true,
  ring: 127,
  hwuiProfile: false,
  gpu: 'none',
  thermalHal: true,
  thermalZones: false,
  batterySysfs: false,
  cpufreq: true,
  screenrecord: true,
  props: {},
};

const OLD = { thermalZones: true, batterySysfs: true };

export const profiles = {
  '4.0': { ...OLD, api: 15, release: '4.0.4', abis: '32', screenrecord: false },
  4.4: { ...OLD, api: 19, release: '4.4.4', abis: '32', hwuiProfile: true },
  6: { ...OLD, api: 23, release: '6.0.1' },
  9: { ...OLD, api: 28, release: '9', gpu: 'mali' },
  10: { api: 29, release: '10' },
  12: { api: 31, release: '12' },
  13: { api: 33, release: '13', gpu: 'adreno' },
  '14-qpr3': { api: 34, release: '14', layers: false, gpu: 'adreno' },
  15: { api: 35, release: '15', gpu: 'mali' },
  16: { api: 36, release: '16', ring: 64, abis: '64', gpu: 'adreno' },
};

export function resolveProfile(profile) {
  const { base = '13', ...changes } = typeof profile === 'object' ? profile : { base: profile };
  if (!profiles[base]) {
    throw new Error(
      `there is no profile "${base}": choose from ${Object.keys(profiles).join(', ')}`,
    );
  }
  return { ...DEFAULTS, ...profiles[base], ...changes };
}

const ABIS = {
  arm64: { 64: ['arm64-v8a'], 32: ['armeabi-v7a', 'armeabi'] },
  amd64: { 64: ['x86_64'], 32: ['x86'] },
};

function abiProperties({ api, abis }, arch) {
  const wide = abis === '32' ? [] : ABIS[arch][64];
  const narrow = abis === '64' ? [] : ABIS[arch][32];
  const all = [...wide, ...narrow];
  if (api < 21) return { 'ro.product.cpu.abi': all[0], 'ro.product.cpu.abi2': all[1] ?? '' };
  return {
    'ro.product.cpu.abi': all[0],
    'ro.product.cpu.abilist': all.join(),
    'ro.product.cpu.abilist32': narrow.join(),
    'ro.product.cpu.abilist64': wide.join(),
  };
}

function properties(profile, arch) {
  const all = {
    ...(profile.hwuiProfile && { 'debug.hwui.profile': 'true' }),
    'ro.board.platform': 'qemu',
    'ro.build.fingerprint': `silkmeter/sim/sim:${profile.release}/SIM1/1:user/release-keys`,
    'ro.build.id': 'SIM1',
    'ro.build.type': 'user',
    'ro.build.version.release': profile.release,
    'ro.build.version.sdk': profile.api,
    'ro.debuggable': 0,
    'ro.hardware': 'sim',
    'ro.product.brand': 'silkmeter',
    ...abiProperties(profile, arch),
    'ro.product.device': 'sim',
    'ro.product.manufacturer': 'QEMU',
    'ro.product.model': MODEL,
    'ro.product.name': 'sim',
    'ro.serialno': 'SIM0123456789',
    'sys.boot_completed': 1,
    ...profile.props,
  };
  return Object.entries(all)
    .map(([name, value]) => `[${name}]: [${value}]\n`)
    .join('');
}

/** Tools by the API level that brought them. Before Android 6 the shell has very few. */
const TOOLS = {
  toybox: {
    15: 'cat chmod chown cmp date df id kill ln ls mkdir mount mv ps rm rmdir sleep sync top uptime',
    19: 'cp du grep readlink touch',
    23: `base64 basename cut dirname echo egrep env false fallocate find head md5sum mkfifo mktemp nice
      nohup od pgrep pidof printf realpath sed seq setsid sort stat tail tar tee timeout true uname
      uniq wc which whoami xargs netstat nproc`,
  },
  phone: {
    15: 'am dumpsys getevent getprop input log logcat pm screencap service setprop svc',
    19: 'settings wm',
    24: 'cmd',
  },
  mksh: { 15: 'sh' },
};

function toolLinks({ api, screenrecord }) {
  const links = Object.entries(TOOLS).flatMap(([program, byApi]) =>
    Object.entries(byApi)
      .filter(([since]) => api >= Number(since))
      .flatMap(([, names]) => names.split(/\s+/).map((name) => [program, name])),
  );
  if (screenrecord) links.push(['phone', 'screenrecord']);
  return links.map(([program, name]) => ['link', `/bin/${program}`, `/system/bin/${name}`]);
}

export function profileCommands(profile, arch) {
  return [
    ['write', '/run/phone/properties', properties(profile, arch)],
    ['chmod', '/dev/binder', profile.binder ? 0o666 : 0o660],
    ['chmod', '/dev/input/event0', profile.api <= 28 ? 0o660 : 0o640],
    ['link', '/proc/self/net/dev', '/run/phone/net/dev'],
    ['link', '/proc/self/net/unix', '/run/phone/net/unix'],
    ...toolLinks(profile),
  ];
}
