sources += files(
  'computer.c',
  'cross_checks.c',
  'diagnosis.c',
  'filters.c',
  'patient.c',
  'probe.c',
  'redact.c',
  'save.c',
)
