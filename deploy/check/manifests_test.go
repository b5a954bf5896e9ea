// Package check holds the manifests to the Kubernetes API types. It is a module of its own, to keep those out of
// the service's dependencies.
package check

import (
	"slices"
	"testing"

	apps "k8s.io/api/apps/v1"
	autoscaling "k8s.io/api/autoscaling/v2"
	core "k8s.io/api/core/v1"
	policy "k8s.io/api/policy/v1"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"
)

func TestManifests(t *testing.T) {
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), "..")
	if err != nil {
		t.Fatal(err)
	}
	var (
		deployment apps.Deployment
		service    core.Service
		autoscaler autoscaling.HorizontalPodAutoscaler
		disruption policy.PodDisruptionBudget
	)
	kinds := map[string]any{
		"Deployment": &deployment, "Service": &service, "HorizontalPodAutoscaler": &autoscaler, "PodDisruptionBudget": &disruption,
	}
	for _, resource := range built.Resources() {
		if err := yaml.UnmarshalStrict([]byte(resource.MustYaml()), kinds[resource.GetKind()]); err != nil {
			t.Fatalf("%s: %v", resource.GetKind(), err)
		}
	}

	pod := deployment.Spec.Template
	for kind, selector := range map[string]map[string]string{
		"Deployment": deployment.Spec.Selector.MatchLabels, "Service": service.Spec.Selector, "PodDisruptionBudget": disruption.Spec.Selector.MatchLabels,
	} {
		if name := selector["app.kubernetes.io/name"]; name == "" || name != pod.Labels["app.kubernetes.io/name"] {
			t.Errorf("the %s does not select the pods", kind)
		}
	}
	container := pod.Spec.Containers[0]
	if service.Spec.Ports[0].TargetPort.StrVal != container.Ports[0].Name {
		t.Error("the Service does not reach the container's port")
	}
	keys := slices.IndexFunc(container.Env, func(variable core.EnvVar) bool { return variable.Name == "REACHMIX_API_KEYS" })
	if keys < 0 || container.Env[keys].ValueFrom.SecretKeyRef.Optional != nil {
		t.Error("the pod would start without its API keys")
	}
	if autoscaler.Spec.ScaleTargetRef.Name != deployment.Name || deployment.Spec.Replicas != nil {
		t.Error("the autoscaler alone must set the Deployment's replicas")
	}
	if !*pod.Spec.SecurityContext.RunAsNonRoot || !*container.SecurityContext.ReadOnlyRootFilesystem || container.Resources.Limits.Memory().IsZero() {
		t.Error("the container is not locked down")
	}
}
