/** What the abbreviated members of the standard classes mean, and the macros that name their values. */
import type { Slot } from './slots.ts';

/** By `class.member`, or else by the member alone. */
export const MEMBER_NOTES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    psln_thr: 'A change of saliency above this spreads to related objects. The usual 1 stops it.',
    after: 'The start of the interval.',
    before: 'The end of the interval.',
    cfd: 'Confidence, from 0 to 1.',
    attr: 'The attribute.',
    actr: 'Who acts: usually self.',
    sync: 'When the object is offered to programs and models.',
    ijt: 'Injection time: when the view enters its group.',
    sln: 'Saliency, from 0 to 1. Above the group’s sln_thr, the object is an input.',
    res: 'Resilience: for how many updates of the group the view lives.',
    grp: 'The group that holds the view.',
    org: 'Where the view came from, or nil.',
    act: 'Activation, from 0 to 1. Above the group’s act_thr, the program, state or model runs.',
    cov: 'Whether the group’s contents are copied into its host.',
    vis: 'Visibility, from 0 to 1, against the host’s vis_thr.',
    tpl: 'Patterns for the arguments of an ipgm.',
    inputs: 'The patterns that must all match.',
    guards: 'Conditions that must all hold.',
    prods: 'What it produces: commands and injections.',
    skel: 'The shape that an input must have.',
    run: 'Whether the program goes on after its first success.',
    tsc: 'Time scope: how long a partial match is kept. 0us sets no limit.',
    'ipgm.res': 'Whether a partial match is dropped when one of its inputs dies.',
    'icpp_pgm.res': 'Whether a partial match is dropped when one of its inputs dies.',
    nfr: 'Whether each reduction is announced by a mk.rdx.',
    tpl_args: 'The template: values that come from a requirement.',
    'cst.objs': 'The facts that hold together.',
    'mdl.objs': 'Two facts: the cause, then the effect.',
    fwd_guards: 'Compute the effect from the cause, to predict.',
    bwd_guards: 'Compute the cause from the effect, to plan.',
    out_grps: 'The groups that its results go to.',
    str: 'Strength.',
    cnt: 'How many outcomes it has had.',
    sr: 'Success rate, from 0 to 1.',
    dsr: 'The success rate before the last outcome.',
    'icst.args': 'The state’s variables outside its template, in order of first appearance.',
    'imdl.args': 'The model’s variables outside its template, in order of first appearance.',
    wr_e: 'Whether a weak requirement enabled it. In a pattern, write a wildcard.',
    upr: 'Base periods between updates, or 0 for no updates.',
    sln_thr: 'A view with more saliency than this is an input.',
    act_thr: 'A view with more activation than this runs.',
    vis_thr: 'A group with more visibility than this is seen.',
    c_sln: 'The group’s own saliency. It works while this is above c_sln_thr.',
    c_act: 'The group’s own activation. It works while this is above c_act_thr.',
    dcy_per: 'By what share saliency decays.',
    dcy_tgt: 'What decays: each view’s saliency, or the threshold.',
    dcy_prd: 'Over how many updates it decays.',
    dcy_auto: 'Whether decay starts again when it ends.',
    ntf_new: 'Whether a new view is announced by a mk.new.',
    low_res_thr: 'The resilience at which mk.low_res is sent.',
    ntf_grps: 'Where notifications go. nil is the group itself.',
    vw: 'The view by which the object became an input.',
    mks: 'The object’s markers.',
    vws: 'The object’s views.',
  }),
);

const USUAL_VALUES: ReadonlyMap<string, RegExp> = new Map(
  Object.entries({
    sync: /^SYNC_/,
    ijt: /^now$/,
    res: /^(forever|VOLATILE|STATIC)$/,
    cov: /^COV_/,
    run: /^RUN_/,
    nfr: /^(NOTIFY|SILENT)$/,
    dcy_tgt: /^DCY_/,
    dcy_auto: /^(ON|OFF)$/,
    ntf_new: /^(ON|OFF)$/,
    actr: /^self$/,
  }),
);

export function noteOn({ owner, name = '' }: Pick<Slot, 'owner' | 'name'>): string {
  return MEMBER_NOTES.get(`${owner}.${name}`) ?? MEMBER_NOTES.get(name) ?? '';
}

export function isUsualValue({ name = '' }: Slot, value: string): boolean {
  return USUAL_VALUES.get(name)?.test(value) ?? false;
}
