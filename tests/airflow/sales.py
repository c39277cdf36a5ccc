"""The DAG that tests/cluster/engines.rs runs. The run's configuration names the namespace."""

import os
from datetime import timedelta

from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.sdk import DAG

POD = {
    "namespace": "{{ dag_run.conf.namespace }}",
    "image": "busybox:lab",
    "cmds": ["sh", "-c"],
    "config_file": os.environ["KUBECONFIG"],
    "in_cluster": False,
    "kubernetes_conn_id": None,
    "startup_timeout_seconds": 300,
    "retries": 1,
    "retry_delay": timedelta(seconds=1),
}

with DAG("sales", schedule=None) as dag:
    flaky = KubernetesPodOperator(task_id="flaky", arguments=["test {{ ti.try_number }} = 2"], **POD)
    load = KubernetesPodOperator.partial(task_id="load", **POD).expand(arguments=[["cat /data/eu.csv"], ["true"]])
    flaky.set_downstream(load)
