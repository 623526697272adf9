// The whole library. docs/library.md shows how to use it.
#pragma once

// In memory.
#include "mlpviz/dataset.h"
#include "mlpviz/draw.h"
#include "mlpviz/evaluate.h"
#include "mlpviz/model.h"
#include "mlpviz/network.h"
#include "mlpviz/picture_files.h"
#include "mlpviz/predictor.h"
#include "mlpviz/problem.h"
#include "mlpviz/trainer.h"
#include "mlpviz/training_run.h"

// The commands, as functions.
#include "mlpviz/check.h"
#include "mlpviz/explain.h"
#include "mlpviz/list.h"
#include "mlpviz/playground.h"
#include "mlpviz/predict.h"
#include "mlpviz/render.h"
#include "mlpviz/resume.h"
#include "mlpviz/sweep.h"
#include "mlpviz/train.h"
