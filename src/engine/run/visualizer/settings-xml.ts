/** The settings.xml by which the Visualizer opens a run. It needs every attribute, even those that it makes no use of. */
import type { Settings } from '../../settings/settings.ts';

export const RUNTIME_OUT_NAME = 'runtime_out.txt';
export const DUMP_NAME = 'decompiled_objects.txt';
export const ALL_LEVELS = 0xffff;

/** `classes` and `seed` count from the file's own folder. */
export function settingsXml(settings: Settings, classes: string, seed: string): string {
  const own = (...names: (keyof Settings)[]): string =>
    names.map((name) => `${name}=${quoted(JSON.stringify(settings[name]).replaceAll('"', ''))}`).join(' ');
  return `<AERAConfiguration>
  <IODevice io_device="test_mem"/>
  <Load usr_operator_path="" usr_class_path=${quoted(classes)} source_file_name=${quoted(seed)}/>
  <Init ${own('base_period')} reduction_core_count="0" time_core_count="0"/>
  <System
    ${own('mdl_inertia_sr_thr', 'mdl_inertia_cnt_thr', 'tpx_dsr_thr', 'tpx_time_horizon')}
    ${own('min_sim_time_horizon', 'max_sim_time_horizon', 'sim_time_horizon_factor')}
    ${own('perf_sampling_period', 'float_tolerance', 'time_tolerance', 'primary_thz', 'secondary_thz')}/>
  <Debug debug="${settings.debug ? 'yes' : 'no'}" debug_windows="0" runtime_output_file_path="${RUNTIME_OUT_NAME}" trace_levels="FFFF">
    <Resilience ${own('ntf_mk_resilience', 'goal_pred_success_resilience')}/>
    <Objects get_objects="yes" keep_invalidated_objects="yes" decompile_objects="yes" decompile_to_file="yes"
      decompilation_file_path="${DUMP_NAME}" ignore_named_objects="no" write_objects="no" objects_path="" test_objects="no"/>
  </Debug>
  <Run ${own('run_time', 'probe_level')}>
    <Models get_models="no" decompile_models="no" ignore_named_models="no" write_models="no" models_path="" test_models="no"/>
  </Run>
  <TCPConfiguration number_of_servers="0" number_of_clients="0" server_configurations="" client_configurations=""/>
</AERAConfiguration>
`;
}

function quoted(text: string): string {
  return `"${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')}"`;
}
