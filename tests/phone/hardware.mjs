// The battery, the sensors, the clocks and the GPU: files at their real paths in /sys, and the
// text of `dumpsys battery` and `dumpsys thermalservice`. Each method gives guest commands.

const CPU = '/sys/devices/system/cpu';
const MAX_KHZ = 2_400_000;

const write = (path, value) => ['write', path, `${value}\n`];
const writeAll = (folder, files) =>
  Object.entries(files).map(([name, value]) => write(`${folder}/${name}`, value));

function batteryDump({ level, tempC, plugged, currentUa, voltageMv }, api) {
  const lines = [
    'AC powered: false',
    `USB powered: ${plugged}`,
    api >= 17 && 'Wireless powered: false',
    api >= 23 && 'Max charging current: 1500000',
    api >= 28 && `Charge counter: ${level * 40_000}`,
    `status: ${plugged ? 2 : 3}`,
    'health: 2',
    'present: true',
    `level: ${level}`,
    'scale: 100',
    `voltage:${api > 15 ? ' ' : ''}${voltageMv}`,
    api === 19 && `current now: ${currentUa}`,
    `temperature: ${Math.round(tempC * 10)}`,
    'technology: Li-ion',
  ];
  return ['Current Battery Service state:', ...lines.filter(Boolean)].join('\n  ');
}

/** [name, type, °C]. There are two CPU sensors, and the second is the hotter. */
function sensors({ cpuC, gpuC, skinC }, battery) {
  return [
    ['cpu0-silver-usr', 0, cpuC - 4],
    ['cpu1-gold-usr', 0, cpuC],
    ['gpu0-usr', 1, gpuC],
    ['battery', 2, battery.tempC],
    ['skin-therm', 3, skinC],
  ];
}

function thermalDump(status, readings, halReady) {
  const lines = (list, offsetC) =>
    list.map(
      ([name, type, value]) =>
        `\tTemperature{mValue=${(value + offsetC).toFixed(1)}, mType=${type}, mName=${name}, mStatus=0}`,
    );
  const fromHal = [
    'HAL connection:',
    '\tThermalHAL 2.0 connected: yes',
    'Current temperatures from HAL:',
    ...lines([...readings, ['soc', 8, 99]], 0), // type 8 is a charge level
    'Current cooling devices from HAL:',
  ];
  return [
    'IsStatusOverride: false',
    `Thermal Status: ${status}`,
    'Cached temperatures:',
    ...(halReady ? lines(readings, 17) : []),
    `HAL Ready: ${halReady}`,
    ...(halReady ? fromHal : []),
  ].join('\n');
}

export class Hardware {
  #profile;
  #online;
  #battery = { level: 80, tempC: 30.5, plugged: true, currentUa: 500_000, voltageMv: 4000 };
  #thermal = { status: 0, cpuC: 45.5, gpuC: 41, skinC: 33 };

  constructor(profile, cores) {
    this.#profile = profile;
    this.#online = Array(cores).fill(true);
  }

  start({ battery, thermal, cpuKhz = this.#online.map(() => MAX_KHZ / 2), gpuPct = 40 }) {
    const cores = this.#online.length > 1 ? `0-${this.#online.length - 1}` : '0';
    return [
      ...writeAll(CPU, { possible: cores, present: cores, online: cores }),
      ...this.#online.slice(1).flatMap((_, index) => this.core(index + 1, true)),
      ...this.battery(battery),
      ...this.thermal(thermal),
      ...this.cpuKhz(cpuKhz),
      ...this.gpuPct(gpuPct),
    ];
  }

  battery(changes) {
    const battery = Object.assign(this.#battery, changes);
    const files = {
      type: 'Battery',
      status: battery.plugged ? 'Charging' : 'Discharging',
      capacity: battery.level,
      temp: Math.round(battery.tempC * 10),
      current_now: battery.currentUa,
      voltage_now: battery.voltageMv * 1000,
    };
    return [
      write('/run/phone/battery', batteryDump(battery, this.#profile.api)),
      ['current', battery.currentUa],
      ...(this.#profile.batterySysfs ? writeAll('/sys/class/power_supply/battery', files) : []),
    ];
  }

  thermal(changes) {
    const thermal = Object.assign(this.#thermal, changes);
    const readings = sensors(thermal, this.#battery);
    const zones = (this.#profile.thermalZones ? readings : []).flatMap(([type, , value], index) =>
      writeAll(`/sys/class/thermal/thermal_zone${index}`, { type, temp: Math.round(value * 1000) }),
    );
    const dump = thermalDump(thermal.status, readings, this.#profile.thermalHal);
    return [write('/run/phone/thermalservice', dump), ...zones];
  }

  cpuKhz(clocks) {
    return (this.#profile.cpufreq ? clocks : []).flatMap((khz, core) =>
      writeAll(`${CPU}/cpu${core}/cpufreq`, {
        scaling_cur_freq: khz,
        scaling_max_freq: MAX_KHZ,
        cpuinfo_max_freq: MAX_KHZ,
        cpuinfo_min_freq: 300_000,
      }),
    );
  }

  gpuPct(percent) {
    if (this.#profile.gpu === 'mali')
      return [write('/sys/class/misc/mali0/device/utilization', percent)];
    if (this.#profile.gpu !== 'adreno') return [];
    return writeAll('/sys/class/kgsl/kgsl-3d0', {
      gpubusy: `${String(percent * 10_000).padStart(7)} 1000000`,
      gpu_busy_percentage: `${percent} %`,
    });
  }

  core(index, online) {
    this.#online[index] = online;
    const list = this.#online.flatMap((isOnline, core) => (isOnline ? [core] : []));
    return [
      write(`/run${CPU}/cpu${index}/online`, Number(online)), // the kernel's own sysfs
      write(`${CPU}/cpu${index}/online`, Number(online)),
      write(`${CPU}/online`, list.join()),
    ];
  }
}
