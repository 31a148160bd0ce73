// What labels, values and titles look like in Chinese and English, in any trade. All in folded form.

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
/** The source of a regular expression that matches any of the words, which are parted by spaces. */
export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Nouns that name a field by themselves, and end the names of many more. */
export const CHINESE_FIELD_NOUNS = setOf(`
  名称 姓名 日期 时间 编号 号码 代码 编码 代号 序号 单号 证号 帐号 账号 帐户 账户 地址 住址 地点 电话 手机 传真
  邮编 邮箱 邮件 网址 单位 部门 机构 方式 方法 类型 类别 种类 性质 状态 状况 情况 等级 级别 数量 金额 总额 价格
  单价 总价 费用 重量 面积 体积 容量 长度 宽度 高度 厚度 温度 湿度 速度 规格 型号 尺寸 颜色 品牌 材质 材料 标准
  规范 依据 比例 期限 年限 范围 内容 项目 事项 原因 理由 事由 用途 目的 来源 结果 结论 意见 建议 说明 备注 描述
  摘要 要求 条件 签名 签字 签章 职务 职位 职称 职业 岗位 学历 学位 专业 年龄 性别 民族 国籍 关系 程度 水平 形式
  对象 人数 次数 天数 合计 总计 小计 收入 工资 薪资 薪酬 年月 版本 主题 标题 批号 批次 位置 区域 特长 爱好 经历
  简历 简介 概况 身高 体重 工号 成绩 住所 负责人 联系人 申请人 代表人 经办人 法人 有效期 所在地 出生地 客户 供应商
  币种 税率 税额 余额 资本 资金 行业 语种 能力 评价 措施 周期 期间 天气 审核 批准 审批 复核 编制 制表 填表 校对
  记录人 甲方 乙方 买方 卖方 开户行 开户银行 身份证 护照 曾用名 年度 微信 生日 年份 产地 文号 房号 座号 车牌 牌照
  证件 户名 开户名 别名 简称 全称 称谓 宗教 信仰 驾照 奖励 荣誉 专长 成果 业绩 职责 任务 目标 进度 预算 经费 成本
  押金 租金 折扣 利率 份额 份数 页数 规模 楼层 国家 省份 邮政编码 渠道 途径 工艺 参数 指标 品种 成分 功能 原件
  附件 答复 反馈 评语 得分 评分 总分 经办`);

/** Single characters that end the names of fields, and some other words too. */
export const CHINESE_ENDINGS = /[号名人员者方期日量率数额价费度别码址重值级点式地因型类种历龄况比商]$/;

export const CHINESE_OPENINGS = new RegExp(`^${anyOf('是否 有无 能否 何时 何种 何处 所在 所属 所学 现任 拟')}|与否$`);

export const ENGLISH_FIELD_NOUNS = setOf(`
  name names date dates time no nos number numbers num id code ref reference address phone telephone tel mobile fax
  email mail website url contact title subject re to from cc by attn attention type category class status level grade
  quantity qty amount total subtotal price cost costs fee rate tax vat discount balance budget weight size length
  width height depth volume area temperature color colour brand model version description summary details purpose
  reason reasons objective method result results conclusion comment comments remark remarks note notes signature
  signed department dept division position location place city state country zip postcode region period term terms
  duration age sex gender nationality occupation customer client supplier vendor manufacturer applicant owner buyer
  seller account project product item items unit units value source origin destination currency payment priority year
  month day page pages condition conditions standard specification scope manager supervisor author recipient sender
  deadline requirements instructions recommendation recommendations action count percentage ratio frequency format
  style batch lot serial representative director operator group section sample district county street room floor
  building bank limit capacity pressure speed density diameter thickness material agency firm schedule information
  expenses charge charges deposit salary income sum score rating ids signatures initials employer company organization
  organisation due approved received completed issued ext extension surname forename forenames dob profession
  relationship religion language qualification degree venue role site premises plate licence license permit premium
  interest rent margin revenue allowance outcome decision justification findings observations attachments enclosures
  signatory witness sponsor payee beneficiary requester requestor`);

/** Words that go before a field noun, or between two. */
export const ENGLISH_MODIFIERS = setOf(`
  of the and or for in on at per s e first last full middle given family home work business office postal mailing
  billing shipping delivery start end finish issue expiry effective birth order invoice report document file job
  purchase po net gross grand sub other current previous new estimated actual expected requested prepared reviewed
  checked submitted authorized authorised verified tested bill ship sold our your part sample contract serial`);

export const PARTICIPLE = /^(?:[a-z]{3,}ed|sent|made|paid|sold|used|applicable)$/;

/** Labels whose value is a passage, which may well take several lines. */
export const PASSAGE_LABEL = new RegExp(
  `${anyOf(`注 说明 结论 意见 建议 描述 摘要 内容 情况 原因 理由 事由 过程 方法 措施 要求 简介 概况 经历 地址 住址 步骤
    remarks? notes? comments? description summary conclusions? findings? reasons? purpose objectives? details? procedures?
    methods? address instructions? recommendations? observations? background`)}$|^steps|(?:bill|ship|sold|mail|invoice|deliver)to$`,
);

const ADDRESS_LABEL = new RegExp(
  `(?:地址|住址|address|(?:bill|ship|sold|mail|invoice|deliver|remit|pay)(?:ed|ped)?(?:to|from))$|` +
    `^${anyOf(`from to buyer seller customer client supplier vendor sender recipient billing shipping
      [甲乙买卖供需]方 [购销][买售货]方 [收寄发]件人`)}(?:details|information|信息)?$`,
);

/** Whether a folded label is one whose value is an address, or a party's name over its address. */
export const isAddressLabel = (folded: string): boolean => ADDRESS_LABEL.test(folded);

/** A line of a postal address: a street and number, a part of a building, a post box, or a town with its postcode. */
export const ADDRESS_LINE =
  /^\d+[a-z]?,? .*\b(?:road|rd|street|st|avenue|ave|lane|ln|drive|dr|way|blvd|boulevard)\b|^(?:unit|suite|building|flat) \d+[a-z]?(?:$|[, ] ?\p{L}{4})|\bp\.? ?o\.? box \d|\b[A-Z]{2},? \d{5}(?:-\d{4})?$|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}$|[路街道巷]\d+号/iu;

/** Labels whose value has digits. */
export const NUMERIC_LABEL = new RegExp(
  `${anyOf(`日期 时间 年月 编号 号码 证号 单号 电话 手机 传真 邮编 数量 金额 重量 年龄 身高 体重 人数
    dated? number phone fax zip qty quantity amount total cost price`)}$|^dateof|^(?:tel|no)$`,
);

/** Labels of a signature line. */
export const SIGNING_LABEL = /(?:人|员|签名|签字|签章|审核|批准|日期|by|signature|signed|date)$/;

/** Labels that say which report this is. */
export const IDENTIFYING_LABEL = /(?:号|号码|编码|no|number|ref|reference|id)$/;

export const TOTAL_LABEL = /^(?:合计|总计|小计|(?:sub|grand|gross|net)?totals?)$/;

export const COMMON_ANSWERS = setOf(`
  是 否 有 无 男 女 汉 汉族 已婚 未婚 离异 本科 专科 大专 中专 高中 初中 硕士 博士 学士 研究生 中国 不填 良好
  健康 一般 优秀 正常 合格 不合格 同意 不同意 通过 暂无 不详 其他 其它 父亲 母亲 父子 母子 父女 母女 配偶 夫妻
  英语 熟练 个人 yes none na nil x xx ok pass passed fail failed true
  false male female good unknown tbd`);

export const ORGANISATION = new RegExp(
  `.{2}${anyOf('公司 集团 大学 学院 中学 小学 医院 银行 支行 研究所 研究院 事务所 中心 工厂 委员会')}$|` +
    `\\S.*\\b${anyOf('ltd limited inc incorporated llc llp plc gmbh corp corporation co pty university laboratories')}\\b\\.?$|^(?:the \\S+|\\S+ (?!of |the )\\S+) company$`,
  'i',
);

export const PUBLIC_BODY = new RegExp(
  `\\b${anyOf('university college institute academy school department faculty hospital agency foundation association council ministry')}\\b`,
  'i',
);

export const PLACE = /^.{2,3}[省市]|.{2}[省市县区镇村路街]$/u;

export const PERSON =
  /^[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾郝龚邵钱严戴莫孔汤]\p{sc=Han}{1,2}$|^(?:(?:Mrs?|Ms|Dr)\.? |(?:[A-Z]\. ?){1,3})[A-Z][A-Za-z]+/u;

/** Words with which prose leads in to what follows it. */
export const LEAD_IN = /如下|以下|下列|下述|\b(?:as follows|following|below|hereby|that|we|is|are|was|were)\b/i;

/** Words that a clause has and the name of a field has not: it speaks to someone, reports, or counts what follows. */
export const CLAUSE = new RegExp(
  [
    '(?<![申邀聘宴])请(?![假求购款示])|[我贵][方司院所们]',
    '.{2}(?:发现|表明|认为|指出|包括|如下|了)|[两三四五几][点项条个]',
    String.raw`\b(?:please|kindly|we|you|this|these|is|are|was|were|has|have|had)\b`,
  ].join('|'),
  'i',
);

export const TITLE_ENDING = new RegExp(
  `(?:${anyOf('报告 证书 证明 记录 封面 通知 合同 协议 发票 收据 凭证 申请 纪要 日志 台账 单 表 书 函 卡 证')}|` +
    `${anyOf(`report certificate form sheet list record invoice receipt order note notice statement request application
      card permit specification log checklist declaration memo memorandum agreement summary slip`)})$|^(?:certificate|report|record|statement|notice)of`,
);

/** Marks that end a report in any trade. */
export const END_MARK =
  /^(?:(?:本页)?以下(?:空白|无正文|无内容)|(?:报告|正文)结束|(?:the)?end(?:of(?:the)?[a-z]{4,12})?|nothingfollows)$/;

export const RESULT_HEADING = /(?:values?|results?|结果|数值|[测定]值)$/;

export const SERIAL_HEADING = /^(?:序号|编号|项次|序|no|sn|sno|srno|item|itemno|line)(?:no|item)?$/;

/** Hints printed where an answer, a signature, a seal or a photograph is to go. */
export const PLACEHOLDER =
  /^\((?:(?:check|circle|tick|select) (?:one|all)[a-z ]*|if (?:any|applicable)|please [a-z ]+|optional)\)$|^[(（]\s*(?:[签盖公]\s*[章字名][或及、/]?\s*)+[)）]|^\((?:signature|signed|seal|stamp)\)|^贴?\s*[照相]\s*片$|^photo$/i;

/** Characters that tell one label from its opposite, so that a label with one is never a typo: 收件人 and 发件人. */
export const CONTRASTING =
  /[收发送进出起止始终买卖甲乙丙上下前后左右内外大小高低长宽新旧原现男女父母正副初复首末一二三四五]/;

/** A period that heads a column of figures: 2021, FY24, 2023/24, Q1 2024, 2024-01, Jan 24, 3月. */
export const PERIOD =
  /^(?:(?:FY ?)?(?:19|20)\d\d(?:[-/.]\d\d?|年度?(?:\d\d?月|第?[一二三四]季度)?| ?[AEF]| ?[QH][1-4])?|FY ?\d\d|[QH][1-4](?:[ '-]*\d{2,4})?|[A-Z][a-z]{2,8}[ '-]+\d{2,4}|\d\d?月份?)$/;
