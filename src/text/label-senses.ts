// Words that name the same field of a form, in any trade.
import { bareLabel, fold, withoutAsides } from './labels.js';

/** The first word names the sense. All are in folded form. */
const SENSES = [
  'number no num nr id code ref reference # 编号 号码 代码 编码 代号 单号 号',
  'date dated day 日期 时间 年月日',
  'name title subject 名称 姓名 标题 题目 题名 主题',
  'phone telephone tel mobile cell 电话 手机',
  'fax facsimile telefax 传真',
  'email 邮箱 电子邮件 电邮 信箱',
  'website url web homepage 网址 网站 主页',
  'address addr location place venue site room 地址 住址 住所 地点 场所',
  'amount sum price cost fee charge 金额 价格 价款 费用 款额',
  'total 合计 总计 总额 总价 共计',
  'quantity qty count 数量 件数',
  'customer client buyer purchaser 客户 顾客 买方 需方 购买方 采购人 采购单位 委托方 委托人 委托单位',
  'supplier vendor seller provider contractor 供应商 卖方 供方 销售方 供货商 供货单位',
  'manufacturer maker producer 制造商 生产商 厂家 厂商 生产单位 制造单位 生产企业',
  'company organisation organization firm employer institution 公司 企业 单位 机构',
  'department dept division 部门 科室',
  'author prepared written 作者 编制 编写 撰写 起草',
  'approved approver authorised authorized 批准 审批 签发',
  'reviewed reviewer checked verified 审核 复核 校对',
  'start begin commencement effective 开始 起始 生效',
  'end finish expiry expiration expires deadline due 结束 截止 终止 到期',
  'issued issue published released 发布 出具 印发',
  'revised revision updated modified amended 修订 更新 修改',
  'version edition ver 版本 版次',
  'period term duration 期限 期间',
  'type kind category class 类型 类别 种类',
  'description summary abstract overview 描述 摘要 提要 简介 概述',
  'remark note comment 备注 附注',
  'result conclusion outcome verdict 结果 结论',
].map((line) => line.split(' '));

const SENSE_OF_WORD = new Map(SENSES.flatMap((words) => words.map((word) => [word, words[0]])));
const CHINESE_WORDS = [...SENSE_OF_WORD.keys()].filter((word) => word > 'z').sort((a, b) => b.length - a.length);
const WORD = new RegExp(`${CHINESE_WORDS.join('|')}|[a-z]+|#|\\p{sc=Han}`, 'gu');

/** A label's words, each replaced by the name of its sense: "Client Ref." and 客户编号 both give customer, number. */
export function sensesOf(label: string): { words: string[]; senses: string[] } {
  const plain = withoutAsides(bareLabel(label))
    .toLowerCase()
    .replace(/\be-mail/g, 'email');
  const found = plain.replace(/\p{sc=Han}[\s\p{sc=Han}]*/gu, fold).match(WORD) ?? [];
  const senses = found.map((word) => SENSE_OF_WORD.get(word) ?? SENSE_OF_WORD.get(word.replace(/s$/, '')));
  return {
    words: [...new Set(found.map((word, i) => senses[i] ?? word))],
    senses: [...new Set(senses.filter((sense) => sense !== undefined))],
  };
}
