# yaml-language-server: $schema=../docs/suite.schema.json
# The app is the test phone's game: put your own package in its place.
repeats: 1

scenarios:
  battle:
    package: com.example.game
    setup:
      - launch
    steps:
      - scene: fight
      - tap: [50%, 80%]
      - swipe: up
      - wait: 3s
    budget:
      pss_kb_max: { max: 800000 }
      restarts: { max: 0 }
      scenes:
        fight:
          fps: { min: 30 }

  shop:
    url: shop.html
    viewport: 800x600
    steps:
      - wait: "#products li"
      - scene: browse
      - scroll: 1200
      - scene: buy
      - click: "#buy"
      - wait: "#buy.done"
      - wait: 500ms
    budget:
      cls: { max: 0.1 }
      scenes:
        buy:
          input_latency_ms_max: { max: 1000 }
