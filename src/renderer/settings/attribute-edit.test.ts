import { expect, test } from 'vitest';
import { applyEdits } from '../../engine/analysis/edits.ts';
import { attributeEdit } from './attribute-edit.ts';

test.each([
  `<!-- tpx_dsr_thr="1" --><System old_tpx_dsr_thr="2" tpx_dsr_thr = '‹0.1|0.5›'/>`,
  '<System‹|\r\n\t\ttpx_dsr_thr="0.5"›\r\n\t\tseed="1"\r\n/>',
  '<!-- <System/> --><System‹| tpx_dsr_thr="0.5"›/>',
  '‹|\n  <System tpx_dsr_thr="0.5"/>›\n  <Load path="tpx_dsr_thr=\'1\'"/>\n',
])('only the marked part of %j changes', (marked) => {
  const [before = '', after] = ['$1', '$2'].map(
    (side) => `<AERAConfiguration>${marked.replace(/‹(.*)\|(.*)›/s, side)}</AERAConfiguration>`,
  );
  expect(applyEdits(before, [attributeEdit(before, 'tpx_dsr_thr', 0.5)!])).toBe(after);
});
