package budget

// InSteps runs steps in turn as one phase. Their own progress is not told, since it would start again with each.
func (b *Budget) InSteps(phase string, steps int, step func(index int) error) error {
	b.stepping.Store(true)
	defer b.stepping.Store(false)
	for index := range steps {
		b.host.Progress(phase, index, steps)
		if err := step(index); err != nil {
			return err
		}
	}
	b.host.Progress(phase, steps, steps)
	return nil
}
