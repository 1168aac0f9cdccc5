"""Trains the classifier and saves its weights."""
import json

import numpy as np
import torch

from prepare import BANDS, load_plots

torch.manual_seed(3)
with open("config.json") as file:
    config = json.load(file)
training, _ = load_plots()
bands = torch.tensor(training[BANDS].values, dtype=torch.float32)
moss = torch.tensor(training[["moss"]].values, dtype=torch.float32)
width = config["hidden_units"]
model = torch.nn.Sequential(torch.nn.Linear(3, width), torch.nn.Tanh(), torch.nn.Linear(width, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=config["learning_rate"])
for epoch in range(config["epochs"]):
    optimizer.zero_grad()
    loss = torch.nn.functional.binary_cross_entropy_with_logits(model(bands), moss)
    loss.backward()
    optimizer.step()
np.savez("models/classifier.npz", **{name: value.numpy() for name, value in model.state_dict().items()})
