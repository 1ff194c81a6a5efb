# The categories of aspect_matrix, and how the corpora's own are read as them.
#
#   shipped   those of docs/labelling.md, which the feedback teaches
#   practice  others that training asks about, so that categories which users name will work
#   unseen    never asked about in training, to measure that
#
#   words     what stands for the category. Training also uses a few of them at a time.
#   chinese   its name for display
#   labels    a pattern for the corpus labels, in lower case, that are this category
#   maybe     a pattern for those that may or may not be, and so leave it unlabelled

shipped:
  food:
    chinese: 餐饮
    words: [food, dish, taste, drinks, 菜品, 口味, 食物, 好吃]
    labels: '^(food|drinks|food_drinks)[# ](quality|style_options|general|miscellaneous)|^(food|menu)$|^食品饮料-(味道|口感)'
  service:
    chinese: 服务
    words: [service, staff, customer support, 服务, 客服, 态度, 售后]
    labels: 'service(?!#shipping)|^staff$|^(support|warranty)#(?!price)|faculty response|^服务|客服'
  price:
    chinese: 价格
    words: [price, cost, value for money, expensive, 价格, 性价比, 便宜]
    labels: 'price|价格'
    maybe: giveaways|course value
  ambience:
    chinese: 环境
    words: [ambience, atmosphere, decor, 环境, 氛围, 装修]
    labels: ambience
    maybe: '^place$|^(hotel|rooms) (design|comfort)|^(hotel|rooms|facilities) '
  location:
    chinese: 位置
    words: [location, neighborhood, transport, 位置, 地段, 交通]
    labels: ^location
    maybe: '^place$|^(anecdotes/)?miscellaneous$'
  delivery:
    chinese: 物流
    words: [delivery, shipping, arrived, 物流, 快递, 发货]
    labels: '^(shipping|logistics)#(?!price)|shipment delivery|service#shipping|物流|发货'
    maybe: shipment
  packaging:
    chinese: 包装
    words: [packaging, box, wrapping, 包装, 盒子]
    labels: packaging|shipment quality|包装
    maybe: 'lost and damaged|^food style|^food |^logistics'
  quality:
    chinese: 质量
    words: [quality, build, durable, broke, 质量, 做工, 耐用]
    labels: '^(?!book|food|drinks|ship|support|course|presentation|assignments|material).*[# ]quality$|^product quality#(?!genuine)|质量#品质|workmanship'
    maybe: '^其他|lost and damaged|^(course|presentation|material|assignments) quality|^整体|^其他|^硬件|^使用体验|#general|#design'
  size:
    chinese: 尺寸
    words: [size, fit, weight, portion, 尺寸, 大小, 重量, 分量]
    labels: '^尺寸|size|portability|#weight|#thickness'
    maybe: '^food$|^使用场景|design_features|style_options|^外观|^使用场景|rooms general'
  appearance:
    chinese: 外观
    words: [appearance, look, design, color, 外观, 颜色, 款式, 颜值]
    labels: '^外观|^appearance design#(aesthetics|color|exterior)|aesthetics|#looking'
    maybe: '^(phone|camera)#design|design_features|style_options|^其他|^整体'
  performance:
    chinese: 性能
    words: [performance, speed, works, effective, 性能, 效果, 速度, 功效]
    labels: '^(?!support|shipping).*operation_performance|^performance#|^battery/|^signal#|smoothness|^功效|性能'
    maybe: '^(cpu|graphics|battery|fans|memory|camera|audio|screen|smart|shooting|product config|system)|connectivity'
  usability:
    chinese: 使用体验
    words: [usability, easy to use, convenient, 使用体验, 方便, 操作, 手感]
    labels: 'usability|^ease of use#easy|grip feeling|^使用'
    maybe: ^keyboard|^ease of use
  authenticity:
    chinese: 真伪
    words: [authenticity, genuine, fake, 正品, 真假, 假货]
    labels: ^真伪|genuine|正品
  freshness:
    chinese: 新鲜度
    words: [freshness, fresh, stale, expired, 新鲜, 保质期, 过期]
    labels: ^新鲜度|生产日期
    maybe: '^food$|^(food|drinks|shipment)|^其他|^整体'
  smell:
    chinese: 气味
    words: [smell, scent, odor, 气味, 香味, 异味]
    labels: ^气味
    maybe: '^(food|hotel|room)'
  ingredients:
    chinese: 成分
    words: [ingredients, material, additives, 成分, 材质, 用料]
    labels: ^成分|design material
    maybe: '^(food|drinks)|design_features'
  cleanliness:
    chinese: 卫生
    words: [cleanliness, clean, dirty, 卫生, 干净, 脏]
    labels: cleanliness
    maybe: '^(ambience|place)$|^(ambience|restaurant)#'
  comfort:
    chinese: 舒适度
    words: [comfort, comfortable, 舒适, 舒服]
    labels: comfort
    maybe: '^(ambience|place)$|^ambience#|design_features|usability|^rooms'
  facilities:
    chinese: 设施
    words: [facilities, room, amenities, 设施, 房间, 设备]
    labels: '^(rooms|room_amenities|facilities) (general|design|quality|misc)|^hotel design'
    maybe: '^(rooms|room_amenities|facilities) |^place$'
  features:
    chinese: 功能配置
    words: [features, specs, functions, 功能, 配置, 规格]
    labels: '^(?!laptop|phone|camera).*#(design_features|connectivity)|^(display|keyboard|cpu|graphics|memory|ports|os|software|hardware|hard_dis.|multimedia_devices)#general|^(product config|screen#(?!size)|camera#(general|front|rear)|shooting|audio|system#|smart|security|key design)'
    maybe: '#design_features|#connectivity|^硬件|^软件'
  content:
    chinese: 内容
    words: [content, story, explanation, lessons, 内容, 情节, 讲解]
    labels: '^(course|presentation|material|assignments) (quality|comprehensiveness|relatability|quantity|workload)|^faculty (comprehensiveness|relatability)|^content#'
    maybe: ^book#|^faculty|^course value
  bugs:
    chinese: 故障
    words: [bugs, crash, error, outage, 闪退, 崩溃, 报错, 卡死]
  ads:
    chinese: 广告
    words: [ads, pop-ups, spam, upselling, 广告, 弹窗, 推销, 骚扰]
  account:
    chinese: 账号
    words: [account, sign-in, ban, privacy, 账号, 登录, 封号, 隐私]
  billing:
    chinese: 收费
    words: [billing, charges, refund, subscription, 收费, 退款, 扣费, 账单]
  waiting:
    chinese: 等待
    words: [waiting, delay, cancellation, 等待, 延误, 取消]
  policy:
    chinese: 规则
    words: [policy, rules, terms, fairness, 规则, 政策, 条款, 公平]
  safety:
    chinese: 安全
    words: [safety, hazard, side effects, 安全, 危险, 过敏, 副作用]
  pay:
    chinese: 薪酬
    words: [pay, salary, benefits, bonus, 工资, 薪酬, 福利, 奖金]
  management:
    chinese: 管理
    words: [management, culture, colleagues, 管理, 领导, 同事, 氛围]
  workload:
    chinese: 工作量
    words: [workload, hours, overtime, stress, 工作量, 加班, 压力]
  career:
    chinese: 职业发展
    words: [career, promotion, training, growth, 晋升, 发展, 培训, 成长]
  overall:
    chinese: 整体
    words: [overall, recommend, satisfied, 整体, 总体, 推荐, 满意]
    labels: '^(restaurant|laptop|phone|camera|hotel|course|book|shoes|clothing|top|bottom)[# ]general|^overall#|^buyer attitude|recommendation|^整体'
    maybe: 'miscellaneous|^place$|^food general|^company#|^course value'

practice:
  battery:
    words: [battery, battery life, charge, power, 电池, 续航, 电量, 耗电]
    labels: ^battery
    maybe: ^power_supply
  screen:
    words: [screen, display, monitor, resolution, 屏幕, 显示, 分辨率, 画面]
    labels: ^(display|screen)#
  keyboard:
    words: [keyboard, keys, typing, 键盘, 按键, 打字]
    labels: ^keyboard#|^key design
  photos:
    words: [photos, picture quality, camera, 拍照, 照片, 画质, 成像]
    labels: '^photo#|^camera#(general|front|rear)|^shooting'
    maybe: ^(lens|focus|camera|multimedia)
  focus:
    words: [autofocus, focusing, 对焦, 聚焦]
    labels: ^focus#
  sound:
    words: [sound, speakers, audio, volume, 音质, 音效, 喇叭, 音量]
    labels: ^audio
  software:
    words: [software, apps, operating system, programs, 软件, 系统, 应用]
    labels: ^(software|os|system)#|^软件
  processor:
    words: [processor, cpu, chip, 处理器, 芯片]
    labels: ^cpu#|#cpu
  storage:
    words: [storage, memory, hard drive, ram, 内存, 硬盘, 存储, 容量]
    labels: ^(memory|hard_dis.)#|memory$
  graphics:
    words: [graphics, gpu, video card, 显卡, 图形]
    labels: ^graphics#
  cooling:
    words: [cooling, heat, fan, temperature, 散热, 发热, 温度, 风扇]
    labels: ^fans|heat generation
  ports:
    words: [ports, usb, connectors, 接口, 插孔]
    labels: ^ports#
  charger:
    words: [charger, power adapter, cable, 充电器, 电源, 变压器]
    labels: '^power_supply#|#charg(er|ing cable)'
    maybe: charging
  signal:
    words: [signal, reception, wifi, connection, 信号, 网络, 连接]
    labels: ^signal#|^smart connect|^(laptop|phone)#connectivity
  warranty:
    words: [warranty, returns, refund, repair, 保修, 退换, 维修]
    labels: ^warranty#|^after-sales
    maybe: ^support#
  brand:
    words: [brand, company, manufacturer, 品牌, 厂商, 牌子]
    labels: ^company#|loyalty
  accessories:
    words: [accessories, case, screen protector, headphones, 配件, 保护壳, 耳机]
    labels: accessories
  gifts:
    words: [free gift, giveaway, freebies, 赠品, 礼品]
    labels: giveaways
  portability:
    words: [portability, carry, lightweight, 便携, 携带, 轻便]
    labels: portability|#weight
  drinks:
    words: [drinks, beverages, wine, coffee, 饮料, 饮品, 酒水]
    labels: ^drinks#
  waiters:
    words: [waiter, waitress, server, employees, 服务员, 店员, 员工]
    labels: ^staff$
  menu:
    words: [menu, selection, 菜单, 选择]
    labels: ^menu$
  rooms:
    words: [room, suite, bed, 房间, 客房, 床]
    labels: '^rooms '
    maybe: ^room_amenities
  availability:
    words: [availability, in stock, hard to find, 有货, 缺货, 买不到]
    labels: availability
  repurchase:
    words: [buy again, recommend, would return, 回购, 推荐, 再来]
    labels: recommendation|recommendable|repurchase
    maybe: general|^overall
  teacher:
    words: [teacher, instructor, professor, 老师, 讲师, 教授]
    labels: ^faculty
  homework:
    words: [assignments, homework, quizzes, exercises, 作业, 测验, 练习]
    labels: ^assignments
  lectures:
    words: [lectures, videos, slides, 视频, 讲座, 课件]
    labels: ^presentation
  coursework:
    words: [coursework, effort, pace, 工作量, 负担]
    labels: workload
  grading:
    words: [grading, marks, peer review, 评分, 成绩]
    labels: ^grades
  clarity:
    words: [clarity, easy to understand, confusing, 易懂, 清楚]
    labels: comprehensiveness

# AI Challenger's names.
unseen:
  service_parking_convenience:
    words: [parking, 停车, 车位]
  service_wait_time:
    words: [queue, waiting time, 排队, 等位]
  service_serving_speed:
    words: [serving speed, 上菜, 上菜速度]
  environment_noise:
    words: [noise, quiet, 吵, 安静]
  location_distance_from_business_district:
    words: [shopping district, mall, 商圈, 商场]
