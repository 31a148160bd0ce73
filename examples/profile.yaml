# The papers of two invented piano workshops, in examples/reports.
version: 1

reports:
  service: { titles: [Service Report, 钢琴保养记录], required: [fee] }
  tuning: { titles: [Tuning Certificate, 调律证书] }

keys:
  job: { labels: [Job No., 工单号], required: true, precedence: [service] }
  date: { labels: [Date of Visit, Date, 上门日期, 日期], type: date }
  customer: { labels: [Customer, 客户] }
  instrument: { labels: [Instrument, 琴型] }
  serial: { labels: [Serial No., 出厂编号] }
  condition: { labels: [Condition, 琴况], type: choice }
  work: { labels: [Work Done, 工作内容] }
  fee: { labels: [Fee, 费用], type: quantity }
  pitch: { labels: [Pitch, 音高], type: quantity }
  room: { labels: [Room, 环境] }
  temperature: { from: room, pattern: '\d+ °C', after: [stood at, 到场时], type: quantity }

columns:
  part: { labels: [Part, 配件] }
  quantity: { labels: [Qty, 数量], type: number }
  price: { labels: [Price, 单价], type: number }
