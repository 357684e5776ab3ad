sources += files(
  'compare_text.c',
  'findings.c',
  'json.c',
  'terminal.c',
  'text_table.c',
  'charts/charts.c',
  'charts/column.c',
  'charts/frames.c',
  'charts/lines.c',
  'charts/marks.c',
  'html/breakdown.c',
  'html/facts.c',
  'html/filmstrip.c',
  'html/glance.c',
  'html/janks.c',
  'html/overview.c',
  'html/page.c',
  'html/report.c',
  'html/ribbon.c',
  'html/tables.c',
  'html/timeline.c',
  'story/evidence.c',
  'story/gaps.c',
  'story/headline.c',
  'story/janks.c',
  'story/load.c',
  'story/names.c',
  'story/ranking.c',
  'story/rating.c',
  'story/subject.c',
  'story/wording.c',
)

ui = custom_target(
  'ui',
  output: ['ui.js', 'ui.css'],
  depfile: 'ui.d',
  command: [node, files('../../ui/bundle.mjs'), '@OUTPUT0@', '@OUTPUT1@', '@DEPFILE@'],
)
foreach name, bundle : {'script': ui[0], 'style': ui[1]}
  sources += custom_target(
    'ui_' + name,
    input: bundle,
    output: 'ui_' + name + '.c',
    command: [embed, 'sm_ui_' + name, '@INPUT@', '@OUTPUT@'],
  )
endforeach
