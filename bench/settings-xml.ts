export interface XmlChoices {
  readonly classes: string;
  readonly seed: string;
  readonly runTimeMs: number;
  /** Write every object of the run to decompiled_objects.txt. */
  readonly dump: boolean;
  /** Write the whole trace to runtime_out.txt. */
  readonly trace?: boolean;
}

/** A settings.xml with the usual values. Every attribute is there, because OpenAERA crashes on a missing one. */
export function settingsXml({ classes, seed, runTimeMs, dump, trace }: XmlChoices): string {
  const flag = dump ? 'yes' : 'no';
  const quoted = (file: string): string => `"${file.replaceAll('&', '&amp;')}"`;
  return `<AERAConfiguration>
  <IODevice io_device="test_mem"/>
  <Load usr_operator_path="./usr_operators.dll" usr_class_path=${quoted(classes)} source_file_name=${quoted(seed)}/>
  <Init base_period="50000" reduction_core_count="0" time_core_count="0"/>
  <System mdl_inertia_sr_thr="0.9" mdl_inertia_cnt_thr="6" tpx_dsr_thr="0.1" min_sim_time_horizon="0" max_sim_time_horizon="50000"
    sim_time_horizon_factor="0.3" tpx_time_horizon="300000" perf_sampling_period="250000" float_tolerance="0.00001"
    time_tolerance="10000" primary_thz="3600000" secondary_thz="7200000"/>
  <Debug debug="yes" debug_windows="0" runtime_output_file_path="runtime_out.txt" trace_levels="${trace ? 'FFFF' : 0}">
    <Resilience ntf_mk_resilience="1" goal_pred_success_resilience="1000"/>
    <Objects get_objects="${flag}" keep_invalidated_objects="${flag}" decompile_objects="${flag}" decompile_to_file="${flag}"
      decompilation_file_path="decompiled_objects.txt" ignore_named_objects="no" write_objects="no" objects_path="" test_objects="no"/>
  </Debug>
  <Run run_time="${runTimeMs}" probe_level="2">
    <Models get_models="no" decompile_models="no" ignore_named_models="no" write_models="no" models_path="" test_models="no"/>
  </Run>
  <TCPConfiguration number_of_servers="0" number_of_clients="0" server_configurations="" client_configurations=""/>
</AERAConfiguration>
`;
}
